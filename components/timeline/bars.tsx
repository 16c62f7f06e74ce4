import clsx from "clsx";
import { fansOut } from "@/lib/board/fan-out";
import type { TimelineRun } from "@/lib/contract/reports";
import type { Interval, Lane } from "./lanes";
import { placeIn } from "./scale";
import { describeRun, lengthOf, spansOf, USES } from "./spans";

/** How each mark looks, in the chart and in its legend. */
const MARKS = {
  queued: "h-0.5 bg-line-strong",
  failed: "outline-2 outline-red",
  cancelled: "opacity-45 outline-1 outline-ink outline-dashed",
  forecast: "rounded border border-faint border-dashed bg-hover",
  critical: "h-0.5 bg-accent",
};

export function Bars({ lane: { card, runs, steps, forecast, critical }, extent }: { lane: Lane; extent: Interval }) {
  return (
    <>
      {forecast && (
        <span
          className={clsx("absolute top-1.5 h-3.5 min-w-1", MARKS.forecast, critical && "border-accent! bg-accent/12!")}
          style={placeIn(extent, forecast)}
        />
      )}
      {runs.map((run) =>
        fansOut(card) && run.purpose === "work" ? (
          // It does no work itself, so it only brackets the lanes of its members.
          <span
            key={run.runId}
            title={describeRun(run)}
            className="absolute top-3 h-2 rounded-t-[3px] border-2 border-faint border-b-0"
            style={placeIn(extent, run)}
          />
        ) : (
          <Bar key={run.runId} run={run} extent={extent} />
        ),
      )}
      {steps.map((step) => (
        <span
          key={`${step.startedAt} ${step.endedAt}`}
          className={clsx("absolute top-[23px]", MARKS.critical)}
          style={placeIn(extent, step)}
        />
      ))}
    </>
  );
}

function Bar({ run, extent }: { run: TimelineRun; extent: Interval }) {
  const { dueAt, startedAt, outcome } = run;
  const length = lengthOf(run) || 1;
  const x = (at: number) => (at - startedAt) / length;
  return (
    <>
      <span
        className={clsx("absolute top-3", MARKS.queued)}
        style={placeIn(extent, { startedAt: dueAt, endedAt: startedAt })}
      />
      <span
        data-run
        title={describeRun(run)}
        className={clsx(
          "absolute top-1.5 h-3.5 min-w-[3px] overflow-hidden rounded-[3px] bg-line-strong",
          outcome === "failed" && MARKS.failed,
          (outcome === "cancelled" || outcome === "interrupted") && MARKS.cancelled,
        )}
        style={placeIn(extent, run)}
      >
        {/* One path for each use of time, however many turns the run took. */}
        <svg aria-hidden viewBox="0 0 1 1" preserveAspectRatio="none" className="size-full">
          {USES.map(({ name, colour }) => (
            <path
              key={name}
              className={clsx("fill-vivid", colour)}
              d={spansOf(run, name)
                .map((span) => `M${x(span.startedAt)} 0H${x(span.endedAt)}V1H${x(span.startedAt)}z`)
                .join("")}
            />
          ))}
        </svg>
      </span>
    </>
  );
}

export function Legend() {
  const entries = [
    ...USES.toReversed().map(({ label, colour }) => [label, `h-2.5 rounded-[3px] bg-vivid ${colour}`]),
    ["Other", "h-2.5 rounded-[3px] bg-line-strong"],
    ["Not started", MARKS.queued],
    ["Failed", `h-1.5 rounded-[1px] ${MARKS.failed}`],
    ["Cut short", `h-2 rounded-[1px] bg-line-strong ${MARKS.cancelled}`],
    ["Forecast", `h-2.5 ${MARKS.forecast}`],
    ["Critical path", MARKS.critical],
  ];
  return (
    <ul aria-label="Legend" className="flex flex-1 flex-wrap gap-x-3.5 gap-y-0.5 text-sm text-soft">
      {entries.map(([label, look]) => (
        <li key={label} className="flex items-center gap-1.5">
          <span className={clsx("w-3.5", look)} />
          {label}
        </li>
      ))}
    </ul>
  );
}
