import type { Clock } from "../system/clock";

const MINUTE_MS = 60_000;

/** Counts what each caller does in the clock's current minute, and forgets them all when that ends. */
export class MinuteCounts {
  private readonly counts = new Map<string, number>();
  private minute = 0;

  constructor(private readonly clock: Clock) {}

  /** Returns the count with this one in it. */
  add(caller: string): number {
    const minute = Math.floor(this.clock.now() / MINUTE_MS);
    if (minute !== this.minute) this.counts.clear();
    this.minute = minute;
    const count = (this.counts.get(caller) ?? 0) + 1;
    this.counts.set(caller, count);
    return count;
  }
}

export function secondsToNextMinute(clock: Clock): number {
  return Math.ceil((MINUTE_MS - (clock.now() % MINUTE_MS)) / 1000);
}
