import type { Briefing } from "../board/briefing";
import type { Profile } from "../board/profile";
import type { Outcome, Run } from "../board/run";
import type { Caller } from "../gateway/caller";
import type { LiveJob } from "../operations/live-job";
import type { RunFiles } from "../system/home";
import type { Signal } from "../system/signal";
import type { TranscriptWriter } from "../system/transcript-file";
import type { RunSecrets } from "../workspaces/secrets/run-secrets";
import type { BoardTools } from "./board-tools";
import type { BriefingFile } from "./briefing-file";
import type { Delivered } from "./delivered";
import type { Site } from "./site";

/** All that a runner is given. */
export interface Job extends Caller, LiveJob {
  briefing: Briefing;
  briefingFile: BriefingFile;
  files: RunFiles;
  secrets: RunSecrets;
  /** The top of the checkout that its workspace is in, or else the workspace. A confined process may write all of it. */
  root: string;
  /** That is a clean checkout, which no worker has been in. */
  isClean?: true;
  /** Tells on the card what the sandbox refused, and what would allow it. */
  explain(refusal: string): void;
  /** Git's variables for an identity, where a worktree has none. */
  identity: Record<string, string>;
  /** The runs that this one carries on from, newest first: they were blocked, deferred or interrupted, or their work was sent back. */
  earlier: RunFiles[];
  /** How the worker reaches the API, with a token for this run only. */
  api: { url: string; token: string };
  /** Present if it works on another machine. */
  site?: Site;
  transcript: TranscriptWriter;
  board: BoardTools;
  delivered: Delivered;
  /** Tells the live view of a file that a tool has written. Another machine has no way to. */
  noteWrite?(path: string): void;
  /** Fires when a person adds to the feedback. */
  steered: Signal;
  /** Ends the run with this outcome, by firing `signal`. */
  stop(outcome: Outcome): void;
  /** Copies files out of the workspace, and returns the copies' paths. Throws, naming the file, if one cannot be. */
  keepArtifacts(paths: string[], into?: string): Promise<string[]>;
  /** Counts as tool time until the function that it returns is called. `withToolSlot` does so by itself. */
  timeTool(): () => void;
  /** Runs a tool once the server's limit on tools has room. */
  withToolSlot<Result>(work: () => Promise<Result>): Promise<Result>;
  /**
   * Blocks the card until a person allows or denies the action, and remembers their word for the card. If nobody
   * answers soon, it stops the run to free its worker and resolves false; a later run is told of the answer.
   */
  askPermission(action: string): Promise<boolean>;
}

/** What the machine that starts a run's processes has to know of it. */
export type Assignment = Pick<
  Job,
  | "run"
  | "briefing"
  | "briefingFile"
  | "workspace"
  | "root"
  | "isClean"
  | "explain"
  | "files"
  | "secrets"
  | "identity"
  | "earlier"
  | "api"
  | "signal"
  | "report"
  | "noteWrite"
>;

/** One kind of worker. */
export interface Runner {
  /** Resolves only when nothing of the run is left running: soon after `signal` fires, with `cancelled`. */
  run(job: Job): Promise<Outcome>;
  /** Makes sure that nothing is left of runs that an earlier server started, before they start again. */
  abandon?(runs: Run[]): Promise<void>;
}

/** External workers come to the board, so they need nothing of the machine. */
export type Runners = Record<Exclude<Profile["kind"], "external">, Runner>;
