import type { Policy } from "../../board/profile";
import { badInput, Refusal } from "../../board/refusal";
import { checkValues, type InputValues, type SavedPlan, valuesOf } from "../../board/saved-plan";
import { startSwarm } from "../../board/swarm";
import { policyOf } from "../../config/policy";
import { checkPlan, type SoundPlan, type Surroundings } from "../../plan/check-plan";
import { recordsOf, type SwarmRecords } from "../../plan/records";
import type { Transaction } from "../../store/transaction";
import { prospectOf } from "../begin";
import { change, type Handler, type Services } from "../call";
import { once } from "../once";
import { requireUsableModels } from "../outlook";
import { requireProfile } from "../rights";
import { swarmResult } from "../swarm-view";
import { waitForSwarm } from "../wait";
import { planNamed } from "./saved-plans";

export const startPlan: Handler<"startPlan"> = async ({ name, inputs = {}, wait, brief, idempotencyKey }, call) => {
  call.config.fresh();
  const asked = ["startPlan", name, Object.entries(inputs).sort()];
  const id = await change(call, (tx) =>
    once(tx, idempotencyKey, asked, () => {
      // The owner wrote its commands and named its directory, so only the token's own limits are left to check.
      const prepared = prepare(tx, planNamed(name, call), inputs, call);
      for (const { profile } of prepared.records.cards) requireProfile(profile, call);
      return launch(tx, prepared);
    }),
  );
  await waitForSwarm(id, wait, call);
  return swarmResult(id, call, brief);
};

export interface Prepared {
  records: SwarmRecords;
  policy: Policy;
}

/** Does all that can be refused, and writes nothing. */
export function prepare(tx: Transaction, saved: SavedPlan, given: InputValues, services: Services): Prepared {
  const faults = [...checkValues(saved.inputs, given)];
  if (faults.length > 0) throw badInput(faults);
  const { current: config, warnings } = services.config;
  const policy = policyOf(config);
  const sound = checkAgain(saved, { config, policy, boards: tx.store.boards.all(), draft: false });
  const records = recordsOf(sound, "queued", tx);
  requireUsableModels(records.swarm, records.cards, policy, services);
  const swarm = { ...records.swarm, inputs: valuesOf(saved.inputs, given), warnings };
  return { records: { ...records, swarm: prospectOf({ ...records, swarm }, policy, services) }, policy };
}

/** Returns the id of the swarm. */
export function launch(tx: Transaction, { records, policy }: Prepared): string {
  tx.addSwarm(records);
  tx.changeSwarm(startSwarm(records.swarm, tx.store.policies.freeze(policy), tx.now));
  return records.swarm.id;
}

/** A profile or a directory may have gone since it was saved, which is no fault of the request that starts it. */
function checkAgain({ name, plan }: SavedPlan, surroundings: Surroundings): SoundPlan {
  try {
    return checkPlan(plan, surroundings);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const advice = "Mend this, or save the plan again.";
    throw new Refusal("wrong_state", `The saved plan "${name}" can no longer start. ${advice}\n${error.message}`);
  }
}
