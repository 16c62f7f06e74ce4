import type { Briefing } from "../board/briefing";
import type { Profile } from "../board/profile";
import type { Outcome, Run } from "../board/run";
import type { ModelRequest } from "../board/usage";
import type { RunFiles } from "../system/home";

/** All that a runner is given. */
export interface Job {
  run: Run;
  briefing: Briefing;
  workspace: string;
  files: RunFiles;
  /** How the worker reaches the API, with a token for this run only. */
  api: { url: string; token: string };
  /** Fires on a cancel, a timeout or a shutdown. */
  signal: AbortSignal;
  /** Says what the worker is doing, which also shows that it has not stalled. Empty text says only the latter. */
  report(activity: string): void;
  meter(request: Omit<ModelRequest, "runId">): Promise<void>;
}

/** One kind of worker. */
export interface Runner {
  /** Resolves only when nothing of the run is left running: soon after `signal` fires, with `cancelled`. */
  run(job: Job): Promise<Outcome>;
  /** Makes sure that nothing is left of runs that an earlier server started, before they start again. */
  abandon?(runs: Run[]): Promise<void>;
}

export type Runners = Record<Profile["kind"], Runner>;
