import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { type CSSProperties, type ReactNode, useEffect, useRef, useState } from "react";
import { LOOKS } from "@/components/status/looks";
import { sum } from "@/lib/board/lists";
import { count } from "@/lib/board/words";
import { CardList } from "./card-list";
import { ColumnHead } from "./column-head";
import { COLUMNS, type Column, type Work } from "./columns";
import { CommandBox } from "./command-box";
import { ColumnTarget } from "./drag/targets";
import type { Lane } from "./lanes";

const TRACKS = "grid grid-cols-(--tracks) gap-2";
const BY_INTEREST: Column[] = ["needs_you", "running", "queued", "draft", "done"];

export function Grid({ work, lanes, onToggle }: { work: Work; lanes: Lane[]; onToggle: (lane: Lane) => void }) {
  const [typingIn, typeIn] = useState<Column>();
  const sizeOf = (column: Column) => sum(lanes, (lane) => lane.columns[column].length);
  const scroller = useRef<HTMLDivElement>(null);

  // A phone has room for one column, so it starts at the one that most deserves a look.
  const [first] = useState(() => BY_INTEREST.find((column) => sizeOf(column) > 0));
  useEffect(() => reveal(scroller.current, first), [first]);
  // The last card to finish would leave it looking at an empty column.
  const allDone = COLUMNS.every((column) => sizeOf(column) > 0 === (column === "done"));
  useEffect(() => {
    if (allDone) reveal(scroller.current, "done");
  }, [allDone]);

  // On a phone the lanes share the columns' scroller, because only so can their names stay in sight.
  const laned = lanes.some(({ name }) => name !== null);
  // Running is empty for a moment between two cards, and the board must not jump then.
  const isInUse = (column: Column) =>
    sizeOf(column) > 0 || column === typingIn || (column === "running" && work.status === "running");
  const inUse = COLUMNS.every(isInUse) ? "var(--only-column)" : "var(--column)";
  const empty = `minmax(${laned ? "8rem" : "2.5rem"}, 1fr)`;
  const tracks = { "--tracks": COLUMNS.map((column) => (isInUse(column) ? inUse : empty)).join(" ") } as CSSProperties;
  const firstOpen = lanes.find(({ folded }) => !folded);
  const boxIn = (column: Column) =>
    column === typingIn && <CommandBox work={work} draft={column === "draft"} onClose={() => typeIn(undefined)} />;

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
      <div ref={scroller} className="min-h-0 flex-1 overflow-x-auto md:pt-2.5">
        <div
          style={tracks}
          className={clsx(
            "relative mx-3 flex h-[calc(100%-12px)] flex-col [--column:78vw] [--only-column:78vw] max-md:w-max max-md:min-w-[calc(100%-24px)] md:mx-4 md:min-w-3xl",
            "md:[--column:minmax(0,38rem)] md:[--only-column:minmax(0,1fr)]",
            laned && "max-md:h-auto max-md:min-h-full",
          )}
        >
          <div className={clsx(TRACKS, "absolute inset-0")}>
            {COLUMNS.map((column) => (
              <ColumnTarget key={column} column={column} />
            ))}
          </div>
          <div className={clsx(TRACKS, "relative z-1")}>
            {COLUMNS.map((column) => (
              <ColumnHead
                key={column}
                {...{ column, work }}
                size={sizeOf(column)}
                typing={column === typingIn}
                onTyping={(typing) => typeIn(typing ? column : undefined)}
              />
            ))}
          </div>
          <div className="relative min-h-0 flex-1 [scrollbar-width:none] md:overflow-y-auto">
            {lanes.map((lane) => (
              <LaneRow
                key={lane.name}
                lane={lane}
                onToggle={() => onToggle(lane)}
                boxIn={lane === firstOpen ? boxIn : undefined}
              />
            ))}
          </div>
        </div>
      </div>
    </>
  );
}

interface LaneRowProps {
  lane: Lane;
  onToggle: () => void;
  boxIn?: (column: Column) => ReactNode;
}

function LaneRow({ lane: { name, size, folded, rows }, onToggle, boxIn }: LaneRowProps) {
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
          >
            {boxIn?.(column)}
          </CardList>
        ))}
      </div>
    </>
  );
}

function reveal(scroller: HTMLElement | null, column: Column | undefined) {
  scroller?.querySelector(`[data-head=${column}]`)?.scrollIntoView({ inline: "center", block: "nearest" });
}
