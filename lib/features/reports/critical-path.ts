import type { Span } from "../../board/ledger";
import type { PathStep, Wait, WaitCause } from "../../contract/reports";
import type { PastCard, PastRun } from "./history";
import { type Interval, secondsOf } from "./intervals";
import { lastToFinish, type Release, type TurnOrder } from "./turn-order";
import { totalled, type Waits, waitsWithin } from "./waits";

/**
 * Walks back from the end of a swarm's life to its start, always to whatever the card in hand had last waited for: its
 * own earlier run, a prerequisite, the last card before a barrier, a child, or the parent that delegated it.
 */
export function criticalPathOf(life: Interval, order: TurnOrder, waits: Waits): PathStep[] {
  const steps: PathStep[] = [];
  /** Much can happen in one millisecond, so the time alone does not show what has been walked through. */
  const walked = new Set<PastRun | Span>();
  let time = life.end;

  function stepBack(card: PastCard, start: number, explain: (part: Interval) => Wait[], run?: PastRun): void {
    const part = { start: Math.min(Math.max(start, life.start), time), end: time };
    const step = { cardId: card.id, key: card.key, runId: run?.id ?? null, startedAt: part.start, endedAt: part.end };
    if (run || part.end > part.start) steps.push({ ...step, waits: explain(part) });
    time = part.start;
  }

  function throughRun(card: PastCard, run: PastRun): PastCard {
    const suspension = run.ledger?.spans.findLast(
      (span) => span.kind === "children" && span.start < time && !walked.has(span),
    );
    if (!suspension) {
      walked.add(run);
      stepBack(card, run.start, (part) => waitsWithin(run, part), run);
      return card;
    }
    walked.add(suspension);
    const resumed = Math.min(suspension.end, time);
    const child = lastToFinish(order.childrenOf.get(card.id) ?? [], resumed);
    if (!child?.by || child.at < suspension.start) return card;
    if (resumed < time) stepBack(card, resumed, (part) => waitsWithin(run, part), run);
    stepBack(card, child.at, allOn("slot"));
    return child.by;
  }

  function throughWait(card: PastCard, earlier: PastRun | undefined): PastCard | undefined {
    const released = order.releaseOf(card, time);
    const { at, by, outside }: Release =
      earlier && earlier.end >= released.at ? { at: earlier.end, by: card } : released;
    stepBack(card, at, (gap) => waits.of(card, gap));
    if (!by) stepBack(card, life.start, allOn(outside ? "outside" : "not_added"));
    return by;
  }

  const planned = order.childrenOf.get(null) ?? [];
  const last = lastToFinish(planned, time);
  // What is not over may be waiting still, with no run to show for it.
  const waiting = planned.find(
    (card) => card.endedAt === null && card.status !== "draft" && order.isReleased(card, time),
  );
  let card = last?.at === time ? last.by : (waiting ?? last?.by);
  if (card && card !== waiting && last) stepBack(card, last.at, (gap) => waits.atEnd(gap));
  const seen = new Set<string>();
  while (card && !seen.has(`${card.id} ${time} ${walked.size}`)) {
    seen.add(`${card.id} ${time} ${walked.size}`);
    const run: PastRun | undefined = card.runs.findLast((each) => each.start <= time && !walked.has(each));
    card = run && run.end >= time ? throughRun(card, run) : throughWait(card, run);
  }
  return steps.reverse();
}

function allOn(cause: WaitCause): (gap: Interval) => Wait[] {
  return (gap) => totalled([{ cause, seconds: secondsOf([gap]) }]);
}
