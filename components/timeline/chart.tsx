import { useVirtualizer } from "@tanstack/react-virtual";
import clsx from "clsx";
import { useLayoutEffect, useRef } from "react";
import { openCard, useParam } from "@/components/navigation/params";
import { CriticalMark } from "@/components/status/critical";
import { shownStatus } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { ModeGlyph } from "@/components/swarm/mode-glyph";
import { formatDuration } from "@/components/ui/time";
import { isContestant } from "@/lib/board/fan-out";
import { hasLost, shapeOf, titleOf } from "@/lib/contract/fan-out";
import { Bars } from "./bars";
import { type Interval, isLane, type Lane, type Row } from "./lanes";
import { leftOf, ticksOf } from "./scale";
import { describeLane } from "./spans";

const ROW_HEIGHT = 28;
const TICKS_ON_SCREEN = 10;
const LABEL_SHARE = 0.06;
const LABEL = "sticky left-0 z-2 flex h-full w-(--labels) shrink-0 items-center gap-1.5 border-r px-3 md:px-4";

interface ChartProps {
  rows: Row[];
  extent: Interval;
  /** When the swarm started, from which the axis counts. */
  origin: number;
  /** Given while there is both a past and a future. */
  now?: number;
  zoom: number;
  onPoint: (cardId: string) => void;
}

export function Chart({ rows, extent, origin, now, zoom, onPoint }: ChartProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const openId = useParam("card");
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 12,
  });
  const ticks = ticksOf(extent, origin, TICKS_ON_SCREEN * zoom);
  // A label would be cut off at the right edge, or half hidden by “Now”.
  const room = ((extent.endedAt - extent.startedAt) / zoom) * LABEL_SHARE;
  const hasRoom = (at: number) => extent.endedAt - at > room && (now === undefined || Math.abs(now - at) > room);

  // Zooming keeps the moment at the left edge where it is.
  const last = useRef({ zoom, left: 0 });
  useLayoutEffect(() => {
    if (scroller.current) scroller.current.scrollLeft = (last.current.left * zoom) / last.current.zoom;
    last.current.zoom = zoom;
  }, [zoom]);

  return (
    <div
      ref={scroller}
      className="isolate min-h-0 flex-1 overflow-auto border-t [--labels:8.5rem] md:[--labels:16rem]"
      onScroll={({ currentTarget }) => {
        last.current.left = currentTarget.scrollLeft;
      }}
    >
      <div className="relative min-h-full" style={{ width: `calc(var(--labels) + (100% - var(--labels)) * ${zoom})` }}>
        <div aria-hidden className="sticky top-0 z-3 flex h-7 border-b bg-page text-faint text-xs">
          <span className={clsx(LABEL, "bg-page")}>Since the start</span>
          <span className="relative flex-1 overflow-hidden pr-4">
            <span className="absolute inset-y-0 right-4 left-2">
              {ticks.map((at) => (
                <span
                  key={at}
                  className={clsx(
                    "absolute top-1.5 whitespace-nowrap pl-1 max-md:not-nth-[3n+1]:hidden",
                    !hasRoom(at) && "invisible",
                  )}
                  style={leftOf(extent, at)}
                >
                  {at === origin ? "0" : formatDuration(at - origin)}
                </span>
              ))}
              {now !== undefined && (
                <b className="absolute top-1.5 rounded-r bg-ink px-1 font-medium text-page" style={leftOf(extent, now)}>
                  Now
                </b>
              )}
            </span>
          </span>
        </div>
        <div className="absolute inset-y-0 right-4 left-(--labels) ml-2">
          {ticks.map((at) => (
            <span key={at} className="absolute h-full border-line/60 border-l" style={leftOf(extent, at)} />
          ))}
          {now !== undefined && (
            <span className="absolute z-1 h-full border-ink border-l" style={leftOf(extent, now)} />
          )}
        </div>
        <ul aria-label="Timeline" className="relative" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, start }) => {
            const row = rows[index];
            if (!row) return null;
            return (
              <li key={isLane(row) ? row.card.id : row.id} className="absolute h-7 w-full" style={{ top: start }}>
                {isLane(row) ? (
                  <LaneRow lane={row} extent={extent} open={row.card.id === openId} onPoint={onPoint} />
                ) : (
                  <div className="h-full bg-hover/50">
                    <h2 className={clsx(LABEL, "bg-well font-semibold text-sm")}>
                      <span className="mr-auto truncate">{row.name}</span>
                      <ModeGlyph mode={row.mode} />
                    </h2>
                  </div>
                )}
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}

function LaneRow({
  lane,
  extent,
  open,
  onPoint,
}: { lane: Lane; open: boolean } & Pick<ChartProps, "extent" | "onPoint">) {
  const { card, depth, critical } = lane;
  const aside = isContestant(card) ? card.profile : shapeOf(card);
  return (
    <button
      type="button"
      className={clsx("group flex size-full text-left -outline-offset-2", open ? "bg-accent/8" : "hover:bg-hover")}
      onClick={() => openCard(card.id)}
      onPointerEnter={() => onPoint(card.id)}
      onFocus={() => onPoint(card.id)}
    >
      <span
        className={clsx(
          LABEL,
          "bg-page text-sm group-hover:bg-well group-focus-visible:text-accent group-focus-visible:underline",
          open && "font-medium text-accent",
        )}
      >
        {depth > 0 && (
          <span className="mr-0.5 h-full shrink-0 border-line-strong border-r" style={{ width: depth * 8 }} />
        )}
        <StatusIcon status={shownStatus(card)} />
        <span className={clsx("mr-auto truncate", hasLost(card) && "text-faint")}>
          {titleOf(card)}
          {aside && <span className="text-faint"> · {aside}</span>}
        </span>
        <TrustMark card={card} compact className={clsx(isContestant(card) && "max-md:hidden")} />
        {card.attempts > 1 && <span className="text-faint text-xs">×{card.attempts}</span>}
        {critical && <CriticalMark />}
      </span>
      <span className={clsx("relative mr-4 ml-2 h-full flex-1", hasLost(card) && "opacity-50 grayscale")}>
        <span className="sr-only">{describeLane(lane)}</span>
        <Bars lane={lane} extent={extent} />
      </span>
    </button>
  );
}
