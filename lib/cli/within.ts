import { systemClock, withTimeout } from "../system/clock";

/** Gives the work a signal that fires when the time is up. The work being cut short by it is no error. */
export async function within(seconds: number | undefined, work: (signal: AbortSignal) => Promise<unknown>) {
  await withTimeout(systemClock, (seconds ?? Number.POSITIVE_INFINITY) * 1000, [], (signal) =>
    work(signal).catch((error) => {
      if (!signal.aborted) throw error;
    }),
  );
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
