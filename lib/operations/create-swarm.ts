import { Refusal } from "../board/refusal";
import { startSwarm } from "../board/swarm";
import { policyOf } from "../config/policy";
import type { InputOf } from "../contract";
import { checkPlan } from "../plan/check-plan";
import { recordsOf } from "../plan/records";
import type { Transaction } from "../store/transaction";
import { sha256 } from "../system/ids";
import { type Call, change, type Handler } from "./call";
import { requireKeys } from "./outlook";
import { swarmResult } from "./swarm-view";
import { waitForSwarm } from "./wait";

type Request = InputOf<"createSwarm">;

export const createSwarm: Handler<"createSwarm"> = async (request, call) => {
  call.config.fresh();
  const id = await change(call, (tx) => once(tx, request, () => addSwarm(tx, request, call)));
  await waitForSwarm(id, request.wait, call);
  return swarmResult(id, call, request.brief);
};

function addSwarm(tx: Transaction, { plan, draft = false, workers, board, base, cwd }: Request, call: Call): string {
  const config = call.config.current;
  const policy = policyOf(config);
  const sound = checkPlan(plan, { config, policy, boards: tx.store.boards.all(), draft, board, base, cwd });
  const records = recordsOf(sound, draft ? "draft" : "queued", tx.now);
  const swarm = { ...records.swarm, workers: workers ?? records.swarm.workers, warnings: configWarnings(call) };
  if (!draft) requireKeys(records.cards, policy, call);
  tx.addSwarm({ ...records, swarm });
  if (!draft) tx.changeSwarm(startSwarm(swarm, tx.store.policies.freeze(policy), tx.now));
  return swarm.id;
}

function configWarnings({ config }: Call): string[] {
  const faults = config.faults.map(
    (fault) => `The last good config applies, because the latest edit is faulty: ${fault}`,
  );
  return [...faults, ...config.warnings];
}

/** A request repeated with its idempotency key gets the swarm that it made the first time. */
function once(tx: Transaction, request: Request, create: () => string): string {
  const { idempotencyKey: key, plan, draft, workers, board, base, cwd } = request;
  if (key === undefined) return create();
  const caller = `${tx.actor.role}:${tx.actor.name}`;
  const requestHash = sha256(JSON.stringify([plan, Boolean(draft), workers, board, base, cwd]));
  const earlier = tx.store.idempotency.find(caller, key);
  if (earlier?.requestHash === requestHash) return earlier.swarmId;
  if (earlier)
    throw new Refusal("wrong_state", `The Idempotency-Key "${key}" was used for another plan. Use a new key.`);
  const swarmId = create();
  tx.store.idempotency.insert({ caller, key, requestHash, swarmId });
  return swarmId;
}
