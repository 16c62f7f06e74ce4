import { groupBy, sum } from "../../board/lists";
import { type ModelRequest, totalUsage } from "../../board/usage";
import type { Report, Spending } from "../../contract/reports";
import type { PastRun } from "./history";
import { secondsOf } from "./intervals";

const UNKNOWN: Spending = {
  turns: null,
  inputTokens: null,
  outputTokens: null,
  cachedTokens: null,
  promptReuse: null,
  usd: null,
};

/** With no request to go by it is all unknown, because a command may use a model that Muster cannot see. */
export function spendingOf(requests: ModelRequest[]): Spending {
  if (requests.length === 0) return UNKNOWN;
  const counted = totalUsage(requests.filter(({ estimated }) => !estimated));
  const promptReuse = counted.inputTokens > 0 ? counted.cachedTokens / counted.inputTokens : null;
  return {
    ...totalUsage(requests),
    ...(promptReuse === null && { cachedTokens: null }),
    turns: requests.some(({ url }) => url === null) ? null : requests.length,
    promptReuse,
  };
}

export function requestsIn(runs: PastRun[]): ModelRequest[] {
  return runs.flatMap(({ requests }) => requests);
}

export function byProfile(runs: PastRun[]): Report["profiles"] {
  return [...groupBy(runs, ({ profile }) => profile)]
    .map(([name, its]) => ({ name, runs: its.length, seconds: secondsOf(its), ...spendingOf(requestsIn(its)) }))
    .sort(dearestFirst);
}

export function byModel(runs: PastRun[]): Report["models"] {
  return [...groupBy(requestsIn(runs), ({ model }) => model)]
    .map(([name, its]) => ({
      name,
      runs: new Set(its.map(({ runId }) => runId)).size,
      fallbacks: sum(its, ({ fallback }) => Number(fallback)),
      ...spendingOf(its),
    }))
    .sort(dearestFirst);
}

function dearestFirst(a: Spending, b: Spending): number {
  return (b.usd ?? 0) - (a.usd ?? 0) || (b.inputTokens ?? 0) - (a.inputTokens ?? 0);
}
