import { endingOf } from "@/components/status/endings";
import { formatClock, formatDuration } from "@/components/ui/time";
import { TOOL_KINDS } from "@/lib/board/ledger";
import { sum } from "@/lib/board/lists";
import { timedWaits } from "@/lib/contract/report-words";
import type { TimelineRun } from "@/lib/contract/reports";
import type { Interval, Lane } from "./lanes";

/** In the order in which they are painted, so work covers a wait that it overlaps. */
export const USES = [
  { name: "waiting", label: "Waiting", colour: "text-highlight" },
  { name: "tools", label: "Tools", colour: "text-blue" },
  { name: "model", label: "Model", colour: "text-violet" },
] as const;

type Use = (typeof USES)[number]["name"];

export function spansOf({ spans }: TimelineRun, use: Use): Interval[] {
  return spans.filter(({ kind }) => {
    if (kind === "model") return use === "model";
    return use === (TOOL_KINDS.some((each) => each === kind) ? "tools" : "waiting");
  });
}

/** All that a lane draws, in words. */
export function describeLane({ runs, forecast }: Lane): string {
  const ahead = forecast && `Forecast: ${formatDuration(lengthOf(forecast))}${forecast.guessed ? ", a guess" : ""}.`;
  return [...runs.map(describeRun), ahead].filter(Boolean).join(" ") || "No run.";
}

export function describeRun(run: TimelineRun): string {
  const parts = USES.toReversed().flatMap(({ name }) => {
    const length = sum(spansOf(run, name), lengthOf);
    return length > 0 ? `${name} ${formatDuration(length)}` : [];
  });
  const split = run.measured ? parts.join(", ") : "its split is unknown";
  const waited = timedWaits(run.waits);
  const before = waited && `, after waiting ${waited}`;
  return `${run.label}: ${endingOf(run).label.toLowerCase()}, ${formatDuration(lengthOf(run))} from ${formatClock(run.startedAt)}${split && ` (${split})`}${before}.`;
}

export function lengthOf({ startedAt, endedAt }: Interval): number {
  return endedAt - startedAt;
}
