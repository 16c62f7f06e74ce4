import { Untrusted } from "../../board/project";
import { Refusal, refuseFaults } from "../../board/refusal";
import { checkValues, type InputValues, type SavedPlan, valuesOf } from "../../board/saved-plan";
import type { Begin, Call, Handler } from "../../operations/call";
import { planContext } from "../../operations/check-request";
import { createOnce } from "../../operations/once";
import { requireProfile } from "../../operations/rights";
import { swarmResult } from "../../operations/swarm-view";
import { waitForSwarm } from "../../operations/wait";
import { checkPlan, type PlanContext, type SoundPlan } from "../../plan/check-plan";
import { recordsOf } from "../../plan/records";
import type { Transaction } from "../../store/transaction";
import { planNamed } from "./handlers";

export const startPlan: Handler<"startPlan"> = async ({ name, inputs = {}, wait, brief, idempotencyKey }, call) => {
  const asked = ["startPlan", name, Object.entries(inputs).sort()];
  const id = await createOnce(call, idempotencyKey, asked, (tx, begin) =>
    startSaved(tx, begin, planNamed(name, call), inputs, call),
  );
  await waitForSwarm(id, wait, call);
  return swarmResult(id, call, brief);
};

/** Returns the id of the swarm. */
export function startSaved(tx: Transaction, begin: Begin, saved: SavedPlan, given: InputValues, call: Call): string {
  refuseFaults(checkValues(saved.inputs, given));
  const context = planContext(call);
  const sound = checkAgain(saved, context);
  const records = recordsOf(sound, "queued", tx);
  // The owner wrote its commands and named its directory, so only the token's own limits are left to check.
  for (const { profile } of records.cards) requireProfile(profile, call);
  begin({ ...records, swarm: { ...records.swarm, inputs: valuesOf(saved.inputs, given) } });
  return records.swarm.id;
}

/** A profile or a directory may have gone since it was saved, which is no fault of the request that starts it. */
function checkAgain({ name, plan }: SavedPlan, context: PlanContext): SoundPlan {
  try {
    return checkPlan(plan, context);
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Untrusted) throw error;
    const advice = "Mend this, or save the plan again.";
    throw new Refusal("wrong_state", `The saved plan "${name}" can no longer start. ${advice}\n${error.message}`);
  }
}
