import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type CSSProperties, useEffect, useRef, useState } from "react";
import { LOOKS } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { count } from "@/lib/board/words";
import { CardList } from "./card-list";
import { COLUMNS, type Column } from "./columns";
import { ColumnTarget } from "./drag/targets";
import type { Lane } from "./lanes";

const TRACKS = "grid grid-cols-(--tracks) gap-2";
const BY_INTEREST: Column[] = ["needs_you", "running", "queued", "draft", "done"];

export function Grid({ lanes, onToggle }: { lanes: Lane[]; onToggle: (lane: Lane) => void }) {
  const sizeOf = (column: Column) => lanes.reduce((sum, lane) => sum + lane.columns[column].length, 0);
  const scroller = useRef<HTMLDivElement>(null);

  // A phone has room for one column, so it starts at the one that most deserves a look.
  const [first] = useState(() => BY_INTEREST.find((column) => sizeOf(column) > 0));
  useEffect(() => reveal(scroller.current, first), [first]);
  // The last card to finish would leave it looking at an empty column.
  const allDone = COLUMNS.every((column) => sizeOf(column) > 0 === (column === "done"));
  useEffect(() => {
    if (allDone) reveal(scroller.current, "done");
  }, [allDone]);

  // Most swarms never have a draft, and the other columns can use the room.
  const draftTrack = sizeOf("draft") > 0 ? "var(--column)" : "minmax(124px, 0.5fr)";
  const tracks = { "--tracks": `${draftTrack} repeat(4, var(--column))` } as CSSProperties;
  // On a phone the lanes share the columns' scroller, because only so can their names stay in sight.
  const laned = lanes.some(({ name }) => name !== null);

  return (
    <>
      <nav aria-label="Columns" className="flex shrink-0 justify-between px-2 pb-2 md:hidden">
        {COLUMNS.map((column) => (
          <button
            key={column}
            type="button"
            className="h-8 whitespace-nowrap px-1 text-sm text-soft"
            onClick={() => reveal(scroller.current, column)}
          >
            {LOOKS[column].label} <span className="font-semibold text-ink">{sizeOf(column).toLocaleString("en")}</span>
          </button>
        ))}
      </nav>
      <div ref={scroller} className="min-h-0 flex-1 overflow-x-auto">
        <div
          style={tracks}
          className={clsx(
            "relative mx-3 flex h-[calc(100%-12px)] flex-col [--column:72vw] max-md:w-max md:mx-4 md:min-w-4xl md:[--column:minmax(0,1fr)]",
            laned && "max-md:h-auto max-md:min-h-full",
          )}
        >
          <div className={clsx(TRACKS, "absolute inset-0")}>
            {COLUMNS.map((column) => (
              <ColumnTarget key={column} column={column} />
            ))}
          </div>
          <div className={clsx(TRACKS, "relative")}>
            {COLUMNS.map((column) => (
              <h2 key={column} data-column={column} className="flex h-9 items-center gap-1.5 px-3 font-medium">
                <StatusIcon status={column} decorative />
                {LOOKS[column].label}
                <span className="font-normal text-faint">{sizeOf(column).toLocaleString("en")}</span>
              </h2>
            ))}
          </div>
          <div className="relative min-h-0 flex-1 [scrollbar-width:none] md:overflow-y-auto">
            {lanes.map((lane) => (
              <LaneRow key={lane.name} lane={lane} onToggle={() => onToggle(lane)} />
            ))}
          </div>
        </div>
      </div>
    </>
  );
}

function LaneRow({ lane: { name, size, folded, rows }, onToggle }: { lane: Lane; onToggle: () => void }) {
  return (
    <>
      {name !== null && (
        <h3 className="mb-1 border-y bg-page font-medium text-sm">
          <button
            type="button"
            aria-expanded={!folded}
            className="sticky left-0 flex h-8 max-w-[90vw] items-center gap-1.5 rounded px-3 -outline-offset-2"
            onClick={onToggle}
          >
            <ChevronRight className={clsx("text-faint", !folded && "rotate-90")} />
            <span className="truncate">{name}</span>{" "}
            <span className="shrink-0 font-normal text-faint">{count(size, "card")}</span>
          </button>
        </h3>
      )}
      <div className={clsx(TRACKS, name === null ? "h-full grid-rows-[100%]" : "pb-1 *:max-h-88", folded && "hidden")}>
        {COLUMNS.map((column) => (
          <CardList
            key={column}
            label={`${LOOKS[column].label}${name === null ? "" : `, ${name}`}`}
            rows={rows[column]}
          />
        ))}
      </div>
    </>
  );
}

function reveal(scroller: HTMLElement | null, column: Column | undefined) {
  scroller?.querySelector(`[data-column=${column}]`)?.scrollIntoView({ inline: "center", block: "nearest" });
}
