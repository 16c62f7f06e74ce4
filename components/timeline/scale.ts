import type { Interval } from "./lanes";

const MINUTE = 60_000;
const STEPS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 15_000, 30_000],
  ...[1, 2, 5, 10, 15, 30, 60, 120, 240, 360, 720, 1440].map((minutes) => minutes * MINUTE),
];

/** Where an interval lies within another, as CSS. */
export function placeIn(whole: Interval, { startedAt, endedAt }: Interval) {
  const percent = (length: number) => `${(length / (whole.endedAt - whole.startedAt)) * 100}%`;
  return { left: percent(startedAt - whole.startedAt), width: percent(endedAt - startedAt) };
}

export function leftOf(whole: Interval, at: number) {
  return { left: placeIn(whole, { startedAt: at, endedAt: at }).left };
}

/** No more than `most` moments, each a round time after `origin`. */
export function ticksOf({ startedAt, endedAt }: Interval, origin: number, most: number): number[] {
  const least = (endedAt - startedAt) / most;
  const day = 1440 * MINUTE;
  const step = STEPS.find((each) => each >= least) ?? Math.ceil(least / day) * day;
  const first = origin + Math.ceil((startedAt - origin) / step) * step;
  return Array.from({ length: Math.ceil((endedAt - first) / step) }, (_, index) => first + index * step);
}
