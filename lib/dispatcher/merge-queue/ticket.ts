import type { Revision } from "../../workspaces/git/commits";
import type { ScriptReport } from "../checks/script-report";

/** What a check found on a commit. */
export interface Finding {
  command: string;
  commit: string;
  report: ScriptReport;
}

export interface QueuedCheck {
  key: string;
  /** The tree on which it has passed already. */
  passedOn: string | undefined;
  /** `batch` are the ids of the entries whose work the commit adds. */
  run(commit: string, batch: string[]): Promise<Finding>;
}

/** A candidate, as the merge queue sees it. All that it is asked is done in its own run. */
export interface Entry {
  id: string;
  signal: AbortSignal;
  /** Of those that have the same, only some are wanted, so no two go in one batch. */
  rivalry: string | undefined;
  checks: QueuedCheck[];
  tip(): Promise<Revision>;
  /** Gives the commit, or the files in conflict. */
  applyOnto(tip: Revision): Promise<Revision | string[]>;
  /** Puts on record the commit that the branch is about to get. */
  record(commit: string): Promise<void>;
  /** Returns false if the branch is no longer at `from`. */
  advance(from: string, to: string): Promise<boolean>;
}

export type MergeResult =
  | { kind: "merged"; findings: Finding[] }
  | { kind: "conflicted"; files: string[] }
  | { kind: "failed"; findings: Finding[] }
  /** The branch kept moving. */
  | { kind: "outrun" };

/** An entry's place in the queue. One that is stopped leaves at once, unless something is being done in its name. */
export class Ticket {
  readonly result: Promise<MergeResult>;
  isWaiting = true;
  /** How often the branch has moved from under it. */
  misses = 0;
  private holds = 0;
  private settle: (result: MergeResult | Promise<never>) => void = () => {};

  constructor(readonly entry: Entry) {
    this.result = new Promise((resolve) => {
      this.settle = resolve;
    });
    entry.signal.addEventListener("abort", this.leaveIfStopped);
    this.leaveIfStopped();
  }

  /** Gives nothing if it has left. If the work throws, it leaves with that error, and the others go on. */
  async ask<Result>(work: (entry: Entry) => Promise<Result>): Promise<Result | undefined> {
    if (!this.isWaiting) return undefined;
    const release = this.hold();
    try {
      return await work(this.entry);
    } catch (error) {
      this.leave(error);
      return undefined;
    } finally {
      release();
    }
  }

  /** Keeps it from leaving until the function that this returns is called. */
  hold(): () => void {
    this.holds++;
    return () => {
      this.holds--;
      this.leaveIfStopped();
    };
  }

  end(result: MergeResult | Promise<never>): void {
    this.isWaiting = false;
    this.entry.signal.removeEventListener("abort", this.leaveIfStopped);
    this.settle(result);
  }

  private leave(error: unknown): void {
    if (this.isWaiting) this.end(Promise.reject(error));
  }

  private readonly leaveIfStopped = (): void => {
    if (this.holds === 0 && this.entry.signal.aborted) this.leave(this.entry.signal.reason);
  };
}
