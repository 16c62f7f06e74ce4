import { Refusal } from "../board/refusal";
import type { Transaction } from "../store/transaction";
import { sha256 } from "../system/ids";

/** A request repeated with its idempotency key gets the id of what it made the first time. */
export function once(tx: Transaction, key: string | undefined, request: unknown[], make: () => string): string {
  if (key === undefined) return make();
  const caller = `${tx.actor.role}:${tx.actor.name}`;
  const requestHash = sha256(JSON.stringify(request));
  const earlier = tx.store.idempotency.find(caller, key);
  if (earlier?.requestHash === requestHash) return earlier.madeId;
  if (earlier) {
    throw new Refusal("wrong_state", `The Idempotency-Key "${key}" was used for another request. Use a new key.`);
  }
  const madeId = make();
  tx.store.idempotency.insert({ caller, key, requestHash, madeId });
  return madeId;
}
