import { z } from "zod";
import { badInput, type Fault, Refusal } from "../../board/refusal";
import { checkDeclarations, checkValues, declarationsSchema, inputsOf, type SavedPlan } from "../../board/saved-plan";
import { check, isMapping, spelling } from "../../config/document/check";
import { change, type Handler } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { checkPlan, type PlanContext } from "../../plan/check-plan";
import { recordsOf } from "../../plan/records";
import type { Store } from "../../store/store";

export const savePlan: Handler<"savePlan"> = ({ name, plan: document, ...place }, call) => {
  call.config.fresh();
  return change(call, (tx) => {
    const { store } = tx;
    const context = { ...planContext(call, { starts: false }), ...place };
    const { sound, inputs } = checkDocument(document, context);
    const { board, title, goal, dir } = recordsOf(sound, "draft", tx).swarm;
    const summary = { name, board, title, goal, inputs, savedAt: tx.now };
    const saved: SavedPlan = { ...summary, plan: { ...sound.plan, board, dir: dir ?? undefined } };
    const replaced = store.savedPlans.find(name) !== undefined;
    tx.write.savedPlans.save(saved);
    tx.record("plan.saved", null, null, { name, board });
    return { ...summary, dir, replaced, warnings: brokenSchedules(saved, store) };
  });
};

/** The inputs and the plan around them are checked apart, and their faults reported together. */
function checkDocument(document: unknown, context: PlanContext) {
  const [declared, rest] = splitOffInputs(document);
  const { value, faults: ofForm } = check(z.strictObject({ inputs: declarationsSchema.optional() }), declared);
  const inputs = inputsOf(value?.inputs ?? {});
  const faults: Fault[] = [...ofForm, ...checkDeclarations(inputs)];
  try {
    const sound = checkPlan(rest, context);
    if (faults.length === 0) return { sound, inputs };
  } catch (error) {
    if (!(error instanceof Refusal && error.code === "bad_input")) throw error;
    faults.push(...error.faults);
  }
  throw badInput(faults);
}

function splitOffInputs(document: unknown): [object, unknown] {
  if (!isMapping(document)) return [{}, document];
  const part = (wanted: boolean) =>
    Object.fromEntries(Object.entries(document).filter(([key]) => (spelling(key) === "inputs") === wanted));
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
