import prettyMs from "pretty-ms";
import type { Forecast } from "./forecast";

/** "about 4m left", "at least 4m left", or "4m left (a guess)". `passed` is how many seconds old the forecast is. */
export function describeTimeLeft(forecast: Forecast, passed = 0): string {
  if (forecast.overdue && forecast.seconds - passed < 60) return "past its forecast";
  const seconds = Math.max(1, Math.round(forecast.seconds - passed));
  // Seconds beside minutes would claim more than a forecast knows.
  const time = prettyMs((seconds < 60 ? seconds : Math.round(seconds / 60) * 60) * 1000, { unitCount: 2 });
  const guessing = describeGuessing(forecast);
  const hedge = forecast.atLeast || forecast.overdue ? "at least " : guessing ? "" : "about ";
  return `${hedge}${time} left${guessing ? ` (${guessing})` : ""}`;
}

/** How much of a forecast rests on no estimate and no history. */
export function describeGuessing({ cards, durations: { guess } }: Forecast): string | null {
  if (guess === 0) return null;
  return guess === cards ? "a guess" : "partly a guess";
}

/** "$1 to $3", or "at least $1". Null if the cost is unknown. */
export function describeCostRange({ cost, atLeast }: Forecast, show: (usd: number) => string): string | null {
  if (cost.lowUsd === null || cost.highUsd === null) return null;
  return atLeast ? `at least ${show(cost.lowUsd)}` : [...new Set([cost.lowUsd, cost.highUsd].map(show))].join(" to ");
}
