import { count } from "../board/words";
import type { Amounts } from "./overview";

export function isIdle({ requests, unmeteredRuns }: Amounts): boolean {
  return requests + unmeteredRuns === 0;
}

/** "$1.20", "at least $1.20" or "unknown". */
export function describeSpent(
  { usd, knownUsd }: Pick<Amounts, "usd" | "knownUsd">,
  format: (usd: number) => string,
): string {
  if (usd !== null) return format(usd);
  return knownUsd > 0 ? `at least ${format(knownUsd)}` : "unknown";
}

/** What a total leaves out, or nothing if it is whole. */
export function describeUnknown({ requests, unpricedRequests, unmeteredRuns }: Amounts): string {
  const unpriced = `The cost of ${unpricedRequests.toLocaleString("en")} of ${count(requests, "request")} is unknown.`;
  const unmetered = `${count(unmeteredRuns, "agent run")} reported no usage.`;
  return [unpricedRequests > 0 && unpriced, unmeteredRuns > 0 && unmetered].filter(Boolean).join(" ");
}
