import { isContestant } from "../../board/fan-out";
import { TOOL_KINDS } from "../../board/ledger";
import { labelsOf } from "../../board/run-labels";
import type { Timeline, TimelineRun, Wait } from "../../contract/reports";
import { criticalPathOf } from "./critical-path";
import { isMeasured, type PastCard, type PastRun, type SwarmHistory, workingRunsOf } from "./history";
import type { Cover, Interval } from "./intervals";
import { modelTime, toolTime, waitingTime } from "./run-time";
import { TurnOrder } from "./turn-order";
import { Waits, waitsWithin } from "./waits";

type Kind = TimelineRun["spans"][number]["kind"];

/** Lays a started swarm's history out in time. */
export class Course {
  private readonly order: TurnOrder;
  private readonly waits: Waits;

  constructor(
    private readonly history: SwarmHistory,
    private readonly life: Interval,
  ) {
    this.order = new TurnOrder(history, life.start);
    this.waits = new Waits(history);
  }

  criticalPath(): Timeline["criticalPath"] {
    return criticalPathOf(this.life, this.order, this.waits);
  }

  bars(): TimelineRun[] {
    const phases = new Map(this.history.phases.map(({ id, name }) => [id, name]));
    const bars = [...this.history.cards.values()].flatMap((card) => {
      const labels = labelsOf(card);
      return card.runs.map((run, index): TimelineRun => {
        const { id: cardId, key, title, parentId } = card;
        const { id: runId, profile, purpose, attempt, outcome, start: startedAt, end: endedAt } = run;
        const gap = this.gapAfter(card, card.runs[index - 1], startedAt);
        return {
          ...{ cardId, key, title, parentId, phase: phases.get(card.phaseId) ?? "" },
          ...{ runId, profile, purpose, attempt, outcome, startedAt, endedAt },
          label: labels[index] ?? "",
          dueAt: gap.start,
          waits: this.waits.of(card, gap),
          spans: spansOf(run),
          measured: isMeasured(run),
          peakBytes: run.ledger?.peakBytes ?? null,
        };
      });
    });
    return bars.sort((a, b) => a.startedAt - b.startedAt);
  }

  /** All that a card waited for: before each run, during it, and since the last. */
  waitsOf(card: PastCard): Wait[] {
    const { runs, status, dropped } = card;
    // A card that had ended was not waiting to be dropped.
    const endedAt = dropped?.was.endedAt ?? card.endedAt;
    const gaps = runs.map(({ start }, index) => this.gapAfter(card, runs[index - 1], start));
    const end = Math.min(endedAt ?? this.life.end, this.life.end);
    // Nor was a candidate that had passed waiting to be passed over.
    const isOver = status === "draft" || card.role === "runner_up" || (isContestant(card) && status === "done");
    if (!isOver && this.order.isReleased(card, end)) gaps.push(this.gapAfter(card, runs.at(-1), end));
    return [
      ...gaps.flatMap((gap) => this.waits.of(card, gap)),
      ...workingRunsOf(card).flatMap((run) => waitsWithin(run, run)),
    ];
  }

  private gapAfter(card: PastCard, earlier: PastRun | undefined, end: number): Interval {
    return { start: Math.max(earlier?.end ?? 0, this.order.releaseOf(card, end).at), end };
  }
}

export function timelineOf(history: SwarmHistory): Timeline {
  const { life } = history;
  if (!life) return { startedAt: null, endedAt: null, runs: [], criticalPath: [] };
  const course = new Course(history, life);
  return { startedAt: life.start, endedAt: life.end, runs: course.bars(), criticalPath: course.criticalPath() };
}

function spansOf(run: PastRun): TimelineRun["spans"] {
  const tools = TOOL_KINDS.map((kind): [Kind, Cover] => [kind, toolTime(run, [kind])]);
  const covers: [Kind, Cover][] = [["model", modelTime(run)], ...tools, ...waitingTime(run)];
  return covers
    .flatMap(([kind, { intervals }]) => intervals.map(({ start, end }) => ({ kind, startedAt: start, endedAt: end })))
    .sort((a, b) => a.startedAt - b.startedAt);
}
