import { groupBy, sum } from "../../board/lists";

export interface Interval {
  start: number;
  end: number;
}

/** Some stretches of time, however they overlapped when they were given. */
export class Cover {
  /** In order, and apart from each other. */
  readonly intervals: Interval[] = [];
  /** The length of all the intervals before each. */
  private readonly before: number[] = [];
  readonly length: number = 0;

  constructor(intervals: Interval[] = []) {
    for (const { start, end } of intervals.filter(({ start, end }) => end > start).sort((a, b) => a.start - b.start)) {
      const last = this.intervals.at(-1);
      if (last && start <= last.end) last.end = Math.max(last.end, end);
      else this.intervals.push({ start, end });
    }
    for (const { start, end } of this.intervals) {
      this.before.push(this.length);
      this.length += end - start;
    }
  }

  /** How much of the other it covers. It is quick when the other is the smaller. */
  shares(other: Cover): number {
    return sum(other.intervals, ({ start, end }) => this.lengthUntil(end) - this.lengthUntil(start));
  }

  without(other: Cover): Cover {
    return new Cover(this.intervals.flatMap((interval) => other.gapsIn(interval)));
  }

  private gapsIn({ start, end }: Interval): Interval[] {
    const gaps: Interval[] = [];
    let from = start;
    for (const covered of this.intervals.slice(Math.max(0, this.lastFrom(start)), this.lastFrom(end) + 1)) {
      gaps.push({ start: from, end: covered.start });
      from = Math.max(from, covered.end);
    }
    return [...gaps, { start: from, end }];
  }

  private lengthUntil(time: number): number {
    const index = this.lastFrom(time);
    const interval = this.intervals[index];
    return interval ? (this.before[index] ?? 0) + Math.min(time, interval.end) - interval.start : 0;
  }

  /** The index of the last interval that starts by this time, or -1. */
  private lastFrom(time: number): number {
    let [low, high] = [0, this.intervals.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.intervals[middle]?.start ?? time) <= time) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }
}

/** For each state, the time that was spent in it. Each change lasts until the next, and null is no state. */
export function coversOf<State>(changes: { at: number; state: State | null }[]): Map<State, Cover> {
  const stays = changes.flatMap(({ at, state }, index) =>
    state === null ? [] : { state, start: at, end: changes[index + 1]?.at ?? Number.MAX_SAFE_INTEGER },
  );
  return new Map([...groupBy(stays, ({ state }) => state)].map(([state, its]) => [state, new Cover(its)]));
}

export function secondsOf(intervals: Interval[]): number {
  return sum(intervals, ({ start, end }) => end - start) / 1000;
}
