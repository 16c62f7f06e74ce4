import { hasWorker, type Outcome, type Run } from "./run";

/** Where a command that was cut short starts again. A directory that others use too is `shared`, and is never cleaned. */
export type Restart = "worktree" | "scratch" | "shared";

/** Whether it got past its setup and, if it is for a queue, to a machine. */
export function hasBegun({ profile, stage, machine }: Run): boolean {
  return stage !== "setup" && (profile.queue === undefined || machine !== null);
}

/** Whether a card's command may have been started, and has not handed off. A review changes nothing that is kept. */
export function isCommandAtWork(run: Run): boolean {
  return run.profile.kind === "command" && run.purpose === "work" && hasBegun(run) && hasWorker(run);
}

/**
 * The outcome for a problem that is not the card's fault and may pass. A command that has begun is not deferred, since
 * that would repeat it unasked.
 */
export function setback(reason: string, run: Run): Extract<Outcome, { reason: string }> {
  return { kind: isCommandAtWork(run) ? "interrupted" : "deferred", reason };
}

const FILES: Record<Restart, string> = {
  worktree: "on the commit that it began from, and keeps what its worktree has now under a ref",
  scratch: "in an empty folder, and sets aside the one that it has now",
  shared: "on the files as they are now, so look at those first",
};

export function cutShortQuestion(reason: string, restart: Restart): string {
  return (
    `Its command was cut short, and may have done some or all of its work. ${reason} ` +
    `Retry runs it again from the beginning, ${FILES[restart]}. Give it "attempts" above 1 if it is safe to repeat unasked.`
  );
}
