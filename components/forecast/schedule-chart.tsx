import clsx from "clsx";
import type { Forecast } from "@/lib/board/forecast";
import { count } from "@/lib/board/words";
import { formatSeconds } from "./words";

type Slot = Forecast["schedule"][number];

const MOST_SLOTS = 2000;
const LABELLED_LANES = 8;

/** A lane for each worker, in which idle time shows as a gap. */
export function ScheduleChart({ forecast: { schedule, seconds, criticalPath } }: { forecast: Forecast }) {
  if (schedule.length < 2 || schedule.length > MOST_SLOTS || seconds === 0) return null;
  const lanes = lanesOf(schedule);
  const critical = new Set(criticalPath);
  const labelled = lanes.length <= LABELLED_LANES;
  const share = (time: number) => `${(100 * time) / seconds}%`;
  return (
    <figure>
      <div
        role="img"
        aria-label={`${count(schedule.length, "card")} on ${count(lanes.length, "worker")} over ${formatSeconds(seconds)}`}
        className={clsx("flex flex-col overflow-hidden rounded-lg border bg-well p-1.5", labelled ? "gap-1" : "h-44")}
      >
        {lanes.map((lane) => (
          <div key={lane[0]?.id} className={clsx("relative", labelled ? "h-5" : "flex-1")}>
            {lane.map(({ id, key, start, end }) => (
              <span
                key={id}
                title={`${key}: ${formatSeconds(start)} to ${formatSeconds(end)}`}
                style={{ left: share(start), width: `calc(${share(end - start)} - 1px)` }}
                className={clsx(
                  "absolute inset-y-0 min-w-px truncate rounded-sm indent-1.5 text-xs leading-[18px]",
                  critical.has(key)
                    ? "border border-transparent bg-accent-solid text-white"
                    : "border border-line-strong bg-raised",
                )}
              >
                {labelled && key}
              </span>
            ))}
          </div>
        ))}
      </div>
      <figcaption className="mt-1 flex justify-between gap-3 text-faint text-xs">
        <span>Now</span>
        <span className="text-center">A row for each worker; filled is critical</span>
        <span className="shrink-0">{formatSeconds(seconds)}</span>
      </figcaption>
    </figure>
  );
}

/** The slots come in order of starting. */
function lanesOf(slots: Slot[]): Slot[][] {
  const lanes: Slot[][] = [];
  for (const slot of slots) {
    const free = lanes.find((lane) => (lane.at(-1)?.end ?? 0) <= slot.start);
    if (free) free.push(slot);
    else lanes.push([slot]);
  }
  return lanes;
}
