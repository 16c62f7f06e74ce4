import { RUN_WAITS, type RunWait, type Span, TOOL_KINDS } from "../../board/ledger";
import type { PastRun } from "./history";
import { Cover } from "./intervals";

/** A tool call that is held open for one of these is not at work. */
const STANDSTILLS: RunWait[] = ["children", "message", "slot", "permission"];

export function timeIn({ ledger }: PastRun, kinds: readonly Span["kind"][]): Cover {
  return new Cover(ledger?.spans.filter(({ kind }) => kinds.includes(kind)));
}

export function toolTime(run: PastRun, kinds: readonly Span["kind"][] = TOOL_KINDS): Cover {
  return timeIn(run, kinds).without(timeIn(run, STANDSTILLS));
}

/** A program on its own login is metered by whole prompts, so its model's time is what its tools and waits leave. */
export function modelTime(run: PastRun): Cover {
  const all = new Cover(run.requests.map(({ startedAt: start, endedAt: end }) => ({ start, end })));
  return isOnOwnLogin(run) ? all.without(timeIn(run, [...TOOL_KINDS, ...RUN_WAITS])) : all;
}

export function waitingTime(run: PastRun): Map<RunWait, Cover> {
  const causes = RUN_WAITS.filter((cause) => run.ledger?.spans.some(({ kind }) => kind === cause));
  return new Map(causes.map((cause) => [cause, timeIn(run, [cause])]));
}

export function isOnOwnLogin({ requests }: PastRun): boolean {
  return requests.some(({ url }) => url === null);
}
