import { badInput, type Fault, Refusal, refuse } from "../../board/refusal";
import { checkDeclarations, checkValues, inputsOf, type SavedPlan, savedKeysSchema } from "../../board/saved-plan";
import { check, isMapping, spelling } from "../../config/document/check";
import { change, type Handler } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { keepInTrash } from "../../operations/trash";
import { checkPlan, type PlanContext, warnOfOtherBoard } from "../../plan/check-plan";
import { recordsOf } from "../../plan/records";
import type { Store } from "../../store/store";
import type { Transaction } from "../../store/transaction";
import { asWritten, SAMPLE_ISSUE, withIssues, withoutIssues } from "./source";

export const savePlan: Handler<"savePlan"> = ({ name, plan: document, replaces, dryRun, ...place }, call) => {
  call.config.fresh();
  const save = (store: Store, now: number, put: (saved: SavedPlan) => ReturnType<typeof putPlan>) => {
    const earlier = store.savedPlans.find(name);
    if (replaces !== undefined && earlier?.savedAt !== replaces) {
      const fate = earlier ? "saved again" : "deleted";
      refuse(`The plan "${name}" has been ${fate} since it was read, so nothing was saved. Read it again.`);
    }
    const context = { ...planContext(call, { starts: false }), ...place };
    const { sound, inputs, source } = checkDocument(document, context);
    const { board, goal, dir, ...made } = recordsOf(sound, "draft", { actor: call.actor, now }).swarm;
    const title = source && !sound.plan.title ? `New issues of ${source.github}` : made.title;
    // The time also tells one version from the next, so no two may share it.
    const savedAt = Math.max(now, (earlier?.savedAt ?? 0) + 1);
    const summary = { name, board, title, goal, inputs, source, savedAt };
    const plan = { ...(source ? withoutIssues(sound.plan) : sound.plan), board, dir: dir ?? undefined };
    const { replaced, warnings } = put({ ...summary, plan });
    return { ...summary, dir, replaced, warnings: [...warnOfOtherBoard(sound, place.board), ...warnings] };
  };
  if (dryRun) return save(call.store, call.clock.now(), (saved) => effectOf(saved, call.store));
  return change(call, (tx) => save(tx.store, tx.now, (saved) => putPlan(tx, saved)));
};

/** Any existing plan with the same name goes to the trash. */
export function putPlan(tx: Transaction, saved: SavedPlan): { replaced: boolean; warnings: string[] } {
  const { name, board } = saved;
  const effect = effectOf(saved, tx.store);
  const earlier = tx.store.savedPlans.find(name);
  if (earlier) keepInTrash(tx, { kind: "plan", plan: earlier }, { name, replaced: true });
  tx.write.savedPlans.save(saved);
  tx.record("plan.saved", null, null, { name, board });
  return effect;
}

function effectOf(saved: SavedPlan, store: Store) {
  return { replaced: store.savedPlans.find(saved.name) !== undefined, warnings: brokenSchedules(saved, store) };
}

/** The keys of a saved plan and the plan around them are checked apart, and their faults reported together. */
function checkDocument(document: unknown, context: PlanContext) {
  const [declared, rest] = splitOffSavedKeys(document);
  const { value, faults: ofForm } = check(savedKeysSchema, declared);
  const inputs = inputsOf(value?.inputs ?? {});
  const faults: Fault[] = [...ofForm, ...checkDeclarations(inputs)];
  const hasSource = Object.keys(declared).some((key) => spelling(key) === "source");
  try {
    const sound = checkPlan(hasSource ? withIssues(rest, [SAMPLE_ISSUE]) : rest, context);
    if (faults.length === 0) return { sound, inputs, source: value?.source ?? null };
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "bad_input")) throw error;
    faults.push(...error.faults.map((fault) => (hasSource ? asWritten(fault, rest) : fault)));
  }
  throw badInput(faults);
}

function splitOffSavedKeys(document: unknown): [object, unknown] {
  if (!isMapping(document)) return [{}, document];
  const part = (wanted: boolean) =>
    Object.fromEntries(
      Object.entries(document).filter(([key]) => Object.hasOwn(savedKeysSchema.shape, spelling(key)) === wanted),
    );
  return [part(true), part(false)];
}

function brokenSchedules({ name, inputs }: SavedPlan, store: Store): string[] {
  const schedules = store.schedules.all().filter(({ plan }) => plan === name);
  return schedules.flatMap((schedule) =>
    [...checkValues(inputs, schedule.inputs)].map(
      ({ message }) => `The schedule "${schedule.name}" will fail until its inputs are changed. ${message}`,
    ),
  );
}
