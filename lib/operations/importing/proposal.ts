import { DEFAULT_BOARD } from "../../board/board";
import type { Plan } from "../../board/plan";
import { Refusal } from "../../board/refusal";
import type { InputOf } from "../../contract";
import { checkPlan, type Surroundings } from "../../plan/check-plan";
import { planOf } from "../../plan/export";
import { assemble } from "../../plan/import/assemble";
import { readingOf } from "../../plan/import/formats/muster";
import { type Imported, staffed } from "../../plan/import/import-plan";
import { cardsOf, changesBetween, mergePlans } from "../../plan/import/merge";
import { recordsOf, type SwarmRecords, titleOf } from "../../plan/records";
import { readRecords } from "../../store/records";
import type { Call } from "../call";

type Request = InputOf<"importPlan">;

export type Proposal = ReturnType<typeof propose>;

/** What an import would make, or make of the draft that its file already has. It changes nothing. */
export function propose(imported: Imported, request: Request, place: Omit<Surroundings, "draft">, call: Call) {
  const { format, tags, tag, pasts } = imported;
  const board = imported.plan.board ?? DEFAULT_BOARD;
  const source = JSON.stringify([request.path ?? request.name, tag]);
  const earlier = request.separate ? undefined : earlierImport(imported.plan, source, board, request, call);
  const before = earlier && readRecords(earlier.swarmId, call.store);
  const draft = before?.swarm.status === "draft" ? before : undefined;

  const usual = draft?.swarm.profile ?? place.boards.find(({ name }) => name === board)?.profile;
  const { plan, warnings } = staffed(imported, place, usual);
  const recordsFor = (each: Plan) => {
    const sound = checkHere(each, { ...place, draft: true, cwd: draft?.swarm.dir ?? request.cwd });
    return recordsOf(sound, "draft", { actor: call.actor, now: call.clock.now() });
  };
  const fresh = recordsFor(plan);
  const filed = asPlan(fresh);
  const common = { source, filed, pasts, draft };
  if (!earlier || !draft) {
    const since = before?.swarm.startedAt === null ? "cancelled" : "started";
    const note =
      before &&
      `"${before.swarm.title}" (${before.swarm.id}) came from this file and has been ${since} since. It stays as it is, and this is a new draft.`;
    const report = { format, tags, tag, warnings: note ? [note, ...warnings] : warnings, updates: null };
    return { ...common, plan, records: fresh, report };
  }

  // Edits of the draft and of the file may each be sound, and together make a cycle or leave an edge dangling.
  const profiles = place.policy.profiles.flatMap(({ name }) => name ?? []);
  const merged = assemble(readingOf(mergePlans(earlier.plan, filed, asPlan(draft))), profiles);
  const records = recordsFor(merged.plan);
  const { id, title } = draft.swarm;
  const updates = { id, title, changes: changesBetween(asPlan(draft), asPlan(records)) };
  const report = { format, tags, tag, warnings: [...new Set([...warnings, ...merged.warnings])], updates };
  return { ...common, plan: merged.plan, records, report };
}

/** Many files are called tasks.md, so one that is known only by its name must also share half its tasks. */
function earlierImport(plan: Plan, source: string, board: string, { path }: Request, { store }: Call) {
  const candidates = store.imports.ofSource(source, board);
  if (path !== undefined) return candidates[0];
  const tasksOf = (each: Plan) => cardsOf(each).map((card) => `${card.key} ${titleOf(card)}`);
  const tasks = new Set(tasksOf(plan));
  return candidates.find((candidate) => {
    const old = tasksOf(candidate.plan);
    return 2 * old.filter((task) => tasks.has(task)).length >= Math.min(old.length, tasks.size);
  });
}

/** Its faults are in the caller's choices. Their places in a plan that the caller never wrote would be no help. */
function checkHere(plan: Plan, surroundings: Surroundings) {
  try {
    return checkPlan(plan, surroundings);
  } catch (error) {
    if (!(error instanceof Refusal) || error.faults.length === 0) throw error;
    throw new Refusal("bad_input", error.faults.map(({ message }) => message).join("\n"));
  }
}

function asPlan(records: SwarmRecords): Plan {
  return planOf(records, ({ status }) => status === "done");
}
