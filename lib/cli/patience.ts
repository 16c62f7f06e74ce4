import { systemClock } from "../system/clock";

/** Gives the work a signal that fires when the time is up. The work being cut short by it is no error. */
export async function within(
  seconds: number | undefined,
  work: (signal: AbortSignal) => Promise<unknown>,
): Promise<void> {
  const patience = new AbortController();
  const cancelTimer = seconds === undefined ? undefined : systemClock.after(seconds * 1000, () => patience.abort());
  try {
    await work(patience.signal);
  } catch (error) {
    if (!patience.signal.aborted) throw error;
  } finally {
    cancelTimer?.();
  }
}

/** For a command that only reads, and would otherwise go on for ever after a reader such as `head` has left. */
export function leaveWithReader(): void {
  process.stdout.once("error", () => process.exit(0));
}

/** Ctrl-C ends only the wait for a card, whereas it cancels the swarm of `muster run`, so that has to be said. */
export function explainInterruption(cardId: string): void {
  const text = `The card goes on. \`muster wait ${cardId}\` waits again, and \`muster cancel ${cardId}\` stops it.`;
  process.once("SIGINT", () => process.stderr.write(`\n${text}\n`, () => process.kill(process.pid, "SIGINT")));
}
