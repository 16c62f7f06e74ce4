import type { RunWait } from "../board/ledger";
import type { Run } from "../board/run";
import type { ModelRequest } from "../board/usage";

/** A live run, as the gateway sees it. */
export interface Caller {
  run: Run;
  /** The card was deferred and a person told it to try now, so a resting model must be tried too. */
  insists: boolean;
  /** Fires on a cancel, a timeout or a shutdown. */
  signal: AbortSignal;
  /** Says what the worker is doing, which also shows that it has not stalled. Empty text only shows that it has not stalled. */
  report(activity: string): void;
  /** Writes a line from Muster into the transcript. */
  notice(text: string): void;
  /** Stops the run's timeout and stall clocks, and shows the reason on its card, until the promise settles. */
  whileWaiting<Result>(cause: RunWait, reason: string, promise: Promise<Result>): Promise<Result>;
  /** Resolves once the request is on record. */
  meter(request: Omit<ModelRequest, "runId" | "cardId" | "swarmId">): Promise<void>;
}
