import type { Actor } from "../board/event";
import { Refusal } from "../board/refusal";
import type { Transaction } from "../store/transaction";
import { sha256 } from "../system/ids";
import { changeAndBegin } from "./begin";
import type { Begin, Call } from "./call";

/** A request repeated with its idempotency key gets the id of what it made the first time. */
export function once(tx: Transaction, key: string | undefined, request: unknown[], make: () => string): string {
  if (key === undefined) return make();
  const earlier = madeBefore(tx, key, request);
  if (earlier !== undefined) return earlier;
  const requestHash = hashOf(request);
  const madeId = make();
  tx.write.idempotency.insert({ caller: callerOf(tx.actor), key, requestHash, madeId });
  return madeId;
}

/** Makes a swarm or a loose card once, under the config as it is now. `make` returns the id of what it made. */
export function createOnce(
  call: Call,
  key: string | undefined,
  request: unknown[],
  make: (tx: Transaction, begin: Begin) => string,
) {
  call.config.fresh();
  return changeAndBegin(call, (tx, begin) => once(tx, key, request, () => make(tx, begin)));
}

/** For a request that has work to do ahead of its transaction, which a repeat must not do again. */
export function madeBefore(
  { store, actor }: Pick<Transaction, "store" | "actor">,
  key: string | undefined,
  request: unknown[],
): string | undefined {
  const earlier = key === undefined ? undefined : store.idempotency.find(callerOf(actor), key);
  if (!earlier || earlier.requestHash === hashOf(request)) return earlier?.madeId;
  throw new Refusal("wrong_state", `The Idempotency-Key "${key}" was used for another request. Use a new key.`);
}

function callerOf({ role, name }: Actor): string {
  return `${role}:${name}`;
}

function hashOf(request: unknown[]): string {
  return sha256(JSON.stringify(request));
}
