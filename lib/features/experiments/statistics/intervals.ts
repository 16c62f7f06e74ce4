/// <reference path="./jstat.d.ts" />
import jStat from "jstat";
import type { Estimate } from "../../../contract/experiments";

/** The chance of an interval missing the truth. */
export const ALPHA = 0.05;

/** Student's interval, cut to the values that are possible. */
export function meanOf(values: number[], most = Number.POSITIVE_INFINITY): Estimate {
  const { mean, squaredError } = summarize(values);
  if (values.length < 2) return { value: mean, low: null, high: null };
  const margin = jStat.studentt.inv(1 - ALPHA / 2, values.length - 1) * Math.sqrt(squaredError);
  return { value: mean, low: Math.max(0, mean - margin), high: Math.min(most, mean + margin) };
}

/** Wilson's interval, which stays honest at 0 of 5 and at 5 of 5. */
export function shareOf(outcomes: boolean[], alpha = ALPHA) {
  const [size, z] = [outcomes.length, jStat.normal.inv(1 - alpha / 2, 0, 1)];
  const value = outcomes.filter(Boolean).length / size;
  const centre = value + z ** 2 / (2 * size);
  const margin = z * Math.sqrt((value * (1 - value)) / size + z ** 2 / (4 * size ** 2));
  const scale = 1 + z ** 2 / size;
  return { value, low: Math.max(0, (centre - margin) / scale), high: Math.min(1, (centre + margin) / scale) };
}

/** Welch's interval, which does not take the two to vary alike. */
export function differenceOfMeans(values: number[], baseline: number[], alpha: number) {
  const [one, other] = [summarize(values), summarize(baseline)];
  const [value, squaredError] = [one.mean - other.mean, one.squaredError + other.squaredError];
  if (squaredError === 0) return { value, low: value, high: value };
  const freedom =
    squaredError ** 2 / (one.squaredError ** 2 / (values.length - 1) + other.squaredError ** 2 / (baseline.length - 1));
  const margin = jStat.studentt.inv(1 - alpha / 2, freedom) * Math.sqrt(squaredError);
  return { value, low: value - margin, high: value + margin };
}

/** Newcombe's interval, which is made from the two Wilson intervals. */
export function differenceOfShares(outcomes: boolean[], baseline: boolean[], alpha: number) {
  const [one, other] = [shareOf(outcomes, alpha), shareOf(baseline, alpha)];
  const value = one.value - other.value;
  return {
    value,
    low: value - Math.hypot(one.value - one.low, other.high - other.value),
    high: value + Math.hypot(one.high - one.value, other.value - other.low),
  };
}

function summarize(values: number[]) {
  const mean = values.reduce((total, value) => total + value, 0) / values.length;
  const squares = values.reduce((total, value) => total + (value - mean) ** 2, 0);
  return { mean, squaredError: squares / (values.length - 1) / values.length };
}
