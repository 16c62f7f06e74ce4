import { isDeepStrictEqual } from "node:util";
import { asWorked } from "../../board/fan-out";
import { NoPlace, type PlaceChoice } from "../../board/place";
import { Untrusted } from "../../board/project-trust";
import { Refusal, refuse, refuseFaults } from "../../board/refusal";
import { checkValues, type InputValues, NothingNew, type SavedPlan, valuesOf } from "../../board/saved-plan";
import type { Begin, Call, Handler } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { createOnce, madeBefore } from "../../operations/once";
import { askedOf, choiceIn } from "../../operations/place-choice";
import { requireProfile } from "../../operations/rights";
import { swarmResult } from "../../operations/swarm-view";
import { checkPlan, type PlanContext, type SoundPlan } from "../../plan/check-plan";
import { recordsOf } from "../../plan/records";
import type { Transaction } from "../../store/transaction";
import { chooseIssues, findNewIssues, type Intake } from "../github/issues/intake";
import { planNamed } from "./handlers";
import { withIssues } from "./source";

const MOST_NOTES = 20;

export const startPlan: Handler<"startPlan"> = async (request, call) => {
  const { name, inputs = {}, wait, brief, idempotencyKey } = request;
  const asked = ["startPlan", name, Object.entries(inputs).sort(), ...askedOf(request)];
  const isRepeat = madeBefore(call, idempotencyKey, asked) !== undefined;
  const intake = isRepeat ? undefined : await readSource(planNamed(name, call), call);
  const id = await createOnce(call, idempotencyKey, asked, (tx, begin) =>
    startSaved(
      tx,
      begin,
      { saved: planNamed(name, call), given: inputs, intake, choice: choiceIn(request, call) },
      call,
    ),
  );
  return swarmResult(id, call, { wait, brief });
};

/** GitHub is asked ahead of the transaction that starts the plan. */
export async function readSource({ name, source }: SavedPlan, call: Call): Promise<Intake | undefined> {
  call.config.fresh();
  return source ? findNewIssues(name, source, call) : undefined;
}

interface Start {
  saved: SavedPlan;
  given: InputValues;
  intake: Intake | undefined;
  choice?: PlaceChoice;
}

/** Returns the id of the swarm. */
export function startSaved(tx: Transaction, begin: Begin, { saved, given, intake, choice }: Start, call: Call): string {
  refuseFaults(checkValues(saved.inputs, given));
  if (!isDeepStrictEqual(intake?.query ?? null, saved.source))
    refuse(`The plan "${saved.name}" has just changed. Start it again.`);
  const issues = intake && chooseIssues(intake, tx);
  if (issues?.cards.length === 0) throw new NothingNew(issues.notes.slice(0, MOST_NOTES).join("\n"));
  const plan = issues ? withIssues(saved.plan, issues.cards) : saved.plan;
  const sound = checkAgain(saved.name, plan, { ...planContext(call), choice });
  const records = recordsOf(sound, "queued", tx);
  // The owner wrote its commands and named its directory, so only the token's own limits are left to check.
  for (const { profile } of records.cards.flatMap(asWorked)) requireProfile(profile, call);
  const warnings = [...records.swarm.warnings, ...(issues?.notes.slice(0, MOST_NOTES) ?? [])];
  const title = intake && !saved.plan.title ? saved.title : records.swarm.title;
  begin({ ...records, swarm: { ...records.swarm, title, warnings, inputs: valuesOf(saved.inputs, given) } });
  issues?.markTaken(records.swarm.id);
  return records.swarm.id;
}

/** A profile or a directory may have gone since it was saved, which is no fault of the request that starts it. */
export function checkAgain(name: string, plan: unknown, context: PlanContext): SoundPlan {
  try {
    return checkPlan(plan, context);
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Untrusted || error instanceof NoPlace) throw error;
    const advice = "Mend this, or save the plan again.";
    throw new Refusal("wrong_state", `The saved plan "${name}" can no longer start. ${advice}\n${error.message}`);
  }
}
