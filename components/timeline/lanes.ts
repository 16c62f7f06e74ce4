import { familiesOf } from "@/components/delegation/family";
import { hasEnded } from "@/lib/board/card";
import type { Forecast } from "@/lib/board/forecast";
import type { Timeline, TimelineRun } from "@/lib/contract/reports";
import type { CardView, PhaseView } from "@/lib/contract/views";

export interface Interval {
  startedAt: number;
  endedAt: number;
}

/** One card's line of the chart. */
export interface Lane {
  card: CardView;
  /** How many parents it has above it. */
  depth: number;
  runs: TimelineRun[];
  /** The parts of the real critical path that are its own. */
  steps: Interval[];
  forecast?: Interval & { guessed: boolean };
  critical: boolean;
}

export type Row = Lane | PhaseView;

/** Each phase, then its cards by their start, with children below their parent. A draft's time starts at 0. */
export function rowsOf(phases: PhaseView[], cards: CardView[], timeline: Timeline, forecast?: Forecast): Row[] {
  const now = timeline.endedAt ?? 0;
  const families = familiesOf(cards);
  const lanes = new Map(cards.map((card): [string, Lane] => [card.id, emptyLane(card)]));
  const ahead = new Set(forecast?.criticalPath);

  for (const run of timeline.runs) lanes.get(run.cardId)?.runs.push(run);
  for (const step of timeline.criticalPath) lanes.get(step.cardId)?.steps.push(step);
  for (const { id, start, end, basis } of forecast?.schedule ?? []) {
    const lane = lanes.get(id);
    if (!lane || hasEnded(lane.card.status)) continue;
    lane.forecast = { startedAt: now + start * 1000, endedAt: now + end * 1000, guessed: basis === "guess" };
  }

  const inOrder = (siblings: CardView[], depth: number): Lane[] =>
    siblings
      .flatMap(({ id }) => lanes.get(id) ?? [])
      .sort((a, b) => startOf(a) - startOf(b))
      .flatMap((lane) => [
        { ...lane, depth, critical: lane.steps.length > 0 || (!!lane.forecast && ahead.has(lane.card.key)) },
        ...inOrder(families.get(lane.card.id)?.children ?? [], depth + 1),
      ]);

  return phases.flatMap((phase) => {
    const own = cards.filter((card) => card.phase === phase.name && !lanes.has(card.parentId ?? ""));
    return [phase, ...inOrder(own, 0)];
  });
}

export function isLane(row: Row): row is Lane {
  return "card" in row;
}

/** From the first moment of any lane to the last, or nothing if none has a bar. */
export function extentOf(rows: Row[]): Interval | undefined {
  let [startedAt, endedAt] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const { runs, steps, forecast } of rows.filter(isLane)) {
    for (const bar of [...runs, ...steps, ...(forecast ? [forecast] : [])]) {
      startedAt = Math.min(startedAt, bar.startedAt, runs[0]?.dueAt ?? bar.startedAt);
      endedAt = Math.max(endedAt, bar.endedAt);
    }
  }
  return startedAt <= endedAt ? { startedAt, endedAt: Math.max(endedAt, startedAt + 1) } : undefined;
}

function emptyLane(card: CardView): Lane {
  return { card, depth: 0, runs: [], steps: [], critical: false };
}

function startOf({ runs, forecast }: Lane): number {
  return (runs[0] ?? forecast)?.startedAt ?? Number.MAX_SAFE_INTEGER;
}
