import { setImmediate as nextTurn } from "node:timers/promises";
import { messageOf } from "../board/refusal";
import { type Clock, pause } from "./clock";
import type { Log } from "./log";
import { Signal } from "./signal";

/** Does what is due, and returns when more will be, if it knows. */
export type Chore = () => Promise<number | undefined>;

/** Timers are kept short, because a timer stops while the machine sleeps and does not notice when the clock is set. */
const LONGEST_NAP_MS = 30_000;
export const AFTER_ERROR_MS = 5000;

/** Does the chore now, after each of the cues, and at the time that it names, until `stop` fires. */
export async function repeat(
  chore: Chore,
  cues: Signal[],
  { clock, log }: { clock: Clock; log: Log },
  stop: AbortSignal,
): Promise<void> {
  const woken = new Signal();
  let pending = false;
  const wake = () => {
    pending = true;
    woken.emit();
  };
  const subscriptions = cues.map((cue) => cue.listen(wake));
  while (!stop.aborted) {
    pending = false;
    try {
      const at = await chore();
      const cancelNap = at === undefined ? undefined : clock.after(Math.min(at - clock.now(), LONGEST_NAP_MS), wake);
      await woken.until(() => pending, stop);
      cancelNap?.();
      // A commit is a cue, and the workers that it starts go first.
      await nextTurn();
    } catch (error) {
      if (stop.aborted) break;
      console.error(`Unattended work is held up, and will try again: ${messageOf(error)}`);
      log.error({ error: messageOf(error) }, "unattended work held up");
      await pause(clock, AFTER_ERROR_MS, stop);
    }
  }
  for (const unsubscribe of subscriptions) unsubscribe();
}

export function earliest(times: (number | null)[]): number | undefined {
  return times.filter((time) => time !== null).sort((a, b) => a - b)[0];
}
