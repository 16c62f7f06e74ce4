import { messageOf } from "../board/refusal";
import type { Outcome } from "../board/run";
import { StorageFault } from "../board/storage-fault";
import type { Store } from "../store/store";

/** What an error makes of a run. A full disk would fail every card in the queue in turn, so it uses no attempt. */
export function outcomeOfError(thrown: unknown, store: Store): Outcome {
  const error = store.explain(thrown);
  if (error instanceof StorageFault) return { kind: "deferred", reason: error.message };
  return { kind: "failed", error: messageOf(error) };
}
