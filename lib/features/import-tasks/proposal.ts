import { DEFAULT_BOARD } from "../../board/board";
import type { PlaceChoice } from "../../board/place";
import type { Plan } from "../../board/plan";
import { Refusal } from "../../board/refusal";
import type { InputOf } from "../../contract";
import type { Call } from "../../operations/call";
import { checkPlan, type PlanContext } from "../../plan/check-plan";
import { planOf } from "../../plan/export";
import { recordsOf, type SwarmRecords } from "../../plan/records";
import { readRecords } from "../../store/records";
import { assemble } from "./assemble";
import { earlierImport, sourceOf } from "./earlier";
import { readingOf } from "./formats/muster";
import { type Imported, profileNames, staffed } from "./import-plan";
import { changesBetween, mergePlans } from "./merge";

type Request = InputOf<"importPlan">;

export type Proposal = ReturnType<typeof propose>;

/** What an import would make, or make of the draft that its file already has. It changes nothing. */
export function propose(imported: Imported, request: Request, place: Omit<PlanContext, "draft">, call: Call) {
  const { format, tags, tag, pasts } = imported;
  const board = imported.plan.board ?? DEFAULT_BOARD;
  const source = sourceOf(request.path ?? request.name, tag);
  const earlier = request.separate ? undefined : earlierImport(imported.plan, source, board, call.store);
  const before = earlier && readRecords(earlier.swarmId, call.store);
  const draft = before?.swarm.status === "draft" ? before : undefined;

  const usual = draft?.swarm.profile ?? place.boards.find(({ name }) => name === board)?.profile;
  const { plan, warnings } = staffed(imported, place, usual);
  const recordsFor = (each: Plan, choice?: PlaceChoice) => {
    const cwd = draft?.swarm.dir ?? request.cwd ?? place.choice?.dir;
    const sound = checkHere(each, { ...place, draft: true, cwd, choice });
    return recordsOf(sound, "draft", { actor: call.actor, now: call.clock.now() });
  };
  const fresh = recordsFor(plan);
  // Under the file's own title, so that one which the caller chose counts as an edit, and outlasts the next import.
  const filed = { ...asPlan(fresh), title: imported.ownTitle };
  const common = { source: earlier?.source ?? source, filed, pasts, draft };
  if (!earlier || !draft) {
    const since = before?.swarm.startedAt === null ? "cancelled" : "started";
    const note =
      before &&
      `"${before.swarm.title}" (${before.swarm.id}) came from this file and has been ${since} since. It stays as it is, and this is a new draft.`;
    const report = { format, tags, tag, warnings: note ? [note, ...warnings] : warnings, updates: null };
    // The choice is no part of what was filed, so it too counts as an edit.
    const records = Object.values(place.choice ?? {}).some(Boolean) ? recordsFor(plan, place.choice) : fresh;
    return { ...common, plan, records, report };
  }

  // Edits of the draft and of the file may each be sound, and together make a cycle or leave an edge dangling.
  const profiles = profileNames(place);
  const edited = asPlan(draft);
  const chosen = { ...(request.title && { title: plan.title }), ...(request.profile && { profile: plan.profile }) };
  const reading = readingOf({ ...mergePlans(earlier.filed, filed, edited), ...chosen });
  const merged = assemble({ ...reading, keptEmpty: reading.phases?.map(({ name }) => name) }, profiles);
  const records = recordsFor(merged.plan);
  const { id, title } = draft.swarm;
  const updates = { id, title, changes: changesBetween(edited, asPlan(records)) };
  const report = { format, tags, tag, warnings: [...new Set([...warnings, ...merged.warnings])], updates };
  return { ...common, plan: merged.plan, records, report };
}

/** Its faults are in the caller's choices. Their places in a plan that the caller never wrote would be no help. */
function checkHere(plan: Plan, context: PlanContext) {
  try {
    return checkPlan(plan, context);
  } catch (error) {
    if (!(error instanceof Refusal) || error.faults.length === 0) throw error;
    throw new Refusal("bad_input", error.faults.map(({ message }) => message).join("\n"));
  }
}

function asPlan(records: SwarmRecords): Plan {
  return planOf(records, ({ status }) => status === "done");
}
