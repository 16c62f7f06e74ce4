import { ChartGantt, ZoomIn, ZoomOut } from "lucide-react";
import { useMemo, useState } from "react";
import { useRemainingForecast, useTimeline } from "@/components/data/reports";
import { Unloaded } from "@/components/navigation/page";
import { IconButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { formatClock } from "@/components/ui/time";
import { count } from "@/lib/board/words";
import { duration } from "@/lib/contract/report-words";
import type { PhaseView, SwarmResult } from "@/lib/contract/views";
import { Legend } from "./bars";
import { Chart } from "./chart";
import { extentOf, isLane, rowsOf } from "./lanes";
import { describeLane } from "./spans";

const MOST_ZOOM = 64;

export function Timeline({ swarm, phase }: { swarm: SwarmResult; phase?: PhaseView }) {
  const { data: timeline, error } = useTimeline(swarm);
  const forecast = useRemainingForecast(swarm, false);
  const [zoom, setZoom] = useState(1);
  const [pointedId, point] = useState<string>();
  const { rows, extent } = useMemo(() => {
    const rows = timeline ? rowsOf(phase ? [phase] : swarm.phases, swarm.cards, timeline, forecast) : [];
    return { rows, extent: extentOf(rows) };
  }, [swarm, phase, timeline, forecast]);

  if (!timeline) return <Unloaded what="the timeline" error={error} />;
  if (!extent) {
    const text = "Each run of a card becomes a bar here, with the forecast for what is left.";
    return <EmptyState icon={ChartGantt} title="Nothing has run" text={text} />;
  }

  const { startedAt, endedAt, runs } = timeline;
  const pointed = rows.filter(isLane).find(({ card }) => card.id === pointedId);
  const past =
    startedAt && endedAt
      ? `${count(runs.length, "run")} in ${duration((endedAt - startedAt) / 1000)}, from ${formatClock(startedAt)} to ${formatClock(endedAt)}.`
      : "Not started.";
  const guess = forecast?.durations.guess ? `, with a guess for ${count(forecast.durations.guess, "card")}` : "";
  const ahead = forecast?.cards ? ` About ${duration(forecast.seconds)} to go${guess}.` : "";

  return (
    <>
      <div className="flex shrink-0 items-center gap-1 px-3 py-2 md:px-4">
        <Legend />
        <IconButton
          label="Zoom out"
          icon={ZoomOut}
          data-repeats
          disabled={zoom === 1}
          onClick={() => setZoom(zoom / 2)}
        />
        <IconButton
          label="Zoom in"
          icon={ZoomIn}
          data-repeats
          disabled={zoom === MOST_ZOOM}
          onClick={() => setZoom(zoom * 2)}
        />
      </div>
      <div className="contents" onPointerLeave={() => point(undefined)}>
        <Chart
          rows={rows}
          extent={extent}
          origin={startedAt ?? 0}
          now={forecast && endedAt && endedAt >= extent.startedAt && endedAt < extent.endedAt ? endedAt : undefined}
          zoom={zoom}
          onPoint={point}
        />
      </div>
      <div className="flex h-12 shrink-0 items-center border-t px-3 text-sm text-soft md:px-4">
        <p className="wrap-anywhere line-clamp-2">
          {pointed && <b className="mr-2 font-medium text-ink">{pointed.card.title}</b>}
          {pointed ? describeLane(pointed) : past + ahead}
        </p>
      </div>
    </>
  );
}
