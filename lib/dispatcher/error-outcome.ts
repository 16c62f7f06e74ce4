import { setback } from "../board/cut-short";
import { messageOf } from "../board/refusal";
import type { Outcome, Run } from "../board/run";
import { StorageFault } from "../board/storage-fault";
import { BriefingNotWritten } from "../runners/briefing-file";
import type { Store } from "../store/store";

/**
 * What an error makes of a run. A full disk would fail every card in the queue in turn, so it uses no attempt.
 * Leave `run` out if it got no further than making its own files.
 */
export function outcomeOfError(thrown: unknown, store: Store, run?: Run): Outcome {
  const error = store.explain(thrown);
  if (!(error instanceof StorageFault)) return { kind: "failed", error: messageOf(error) };
  const hasBegun = run && !(thrown instanceof BriefingNotWritten);
  return hasBegun ? setback(error.message, store.runs.get(run.id)) : { kind: "deferred", reason: error.message };
}
