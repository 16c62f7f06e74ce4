import { hasEnded } from "../../board/card";
import { groupBy, maxBy } from "../../board/lists";
import type { Phase } from "../../board/phase";
import type { PastCard, SwarmHistory } from "./history";

/** The moment from which order allowed something, and the card of this swarm that it had waited for until then. */
export interface Release {
  at: number;
  by?: PastCard;
  /** It had waited for a card of another swarm. */
  outside?: true;
}

/** Works out, after the event, when each card's turn came and whose doing that was. */
export class TurnOrder {
  readonly childrenOf: Map<string | null, PastCard[]>;
  private readonly phases: Map<string, Phase>;
  private readonly openings = new Map<string, Release>();
  /** For a card in a sequence, the one before it. */
  private readonly previous = new Map<PastCard, PastCard>();

  constructor(
    private readonly history: SwarmHistory,
    private readonly start: number,
  ) {
    const cards = [...history.cards.values()];
    this.childrenOf = groupBy(cards, ({ parentId }) => parentId);
    this.phases = new Map(history.phases.map((phase) => [phase.id, phase]));
    this.findOpenings();
    const lastOf = new Map<string | null, PastCard>();
    for (const card of cards) {
      const sequence = this.sequenceOf(card);
      const before = lastOf.get(sequence);
      if (sequence !== null && before) this.previous.set(card, before);
      // One that was passed over without running does not show when the next one's turn came.
      if (card.runs.length > 0 || card.status === "queued") lastOf.set(sequence, card);
    }
  }

  /** The last thing that the card had to wait for, of those that were over by this time. */
  releaseOf(card: PastCard, time: number): Release {
    const { cards } = this.history;
    const earlier = [...card.after.map(({ afterId }) => cards.get(afterId)), this.previous.get(card)];
    const outside = card.after.flatMap(({ afterId, endedAt }): Release[] =>
      !cards.has(afterId) && endedAt !== null ? [{ at: endedAt, outside: true }] : [],
    );
    const releases = [
      { at: Math.max(this.start, card.createdAt), by: cards.get(card.parentId ?? "") },
      ...(card.parentId === null ? [this.openings.get(card.phaseId) ?? []].flat() : []),
      ...promotionsOf(card).map((at) => ({ at, by: cards.get(card.parentId ?? "") })),
      ...outside,
      ...earlier.flatMap((other) => (other && finishOf(other, time)) ?? []),
    ];
    const past = releases.filter(({ at }) => at <= time);
    return maxBy(past, ({ at }) => at) ?? { at: time };
  }

  /** Whether order allowed it to start by this time. */
  isReleased(card: PastCard, time: number): boolean {
    const before = this.previous.get(card);
    return (
      (this.phases.get(card.phaseId)?.openedAt ?? Number.POSITIVE_INFINITY) <= time &&
      card.after.every(({ status, endedAt }) => status === "done" && (endedAt ?? 0) <= time) &&
      (!before || (before.status === "done" && (before.endedAt ?? 0) <= time))
    );
  }

  private sequenceOf({ parentId, sequence, phaseId }: PastCard): string | null {
    if (parentId !== null) return sequence;
    return this.phases.get(phaseId)?.mode === "sequential" ? phaseId : null;
  }

  /** A phase without a barrier opens with the one before it. */
  private findOpenings(): void {
    const planned = groupBy(this.childrenOf.get(null) ?? [], ({ phaseId }) => phaseId);
    let opening: Release = { at: this.start };
    let sinceBarrier: PastCard[] = [];
    for (const { id, barrier, openedAt } of this.history.phases) {
      if (openedAt === null) return;
      if (barrier) {
        opening = lastToFinish(sinceBarrier, openedAt) ?? opening;
        sinceBarrier = [];
      }
      this.openings.set(id, opening);
      sinceBarrier = sinceBarrier.concat(planned.get(id) ?? []);
    }
  }
}

/** A card that was cancelled because its phase had enough results held nothing up: the one that made it enough did. A runner-up was waited for. */
export function lastToFinish(cards: PastCard[], time: number): Release | undefined {
  const awaited = cards.filter((card) => !(card.dropped?.was ?? card).surplus || card.role === "runner_up");
  const finishes = awaited.flatMap((card) => finishOf(card, time) ?? []);
  return maxBy(finishes, ({ at }) => at);
}

/** When its parent sent it on to be merged, as the winner. */
function promotionsOf({ events }: PastCard): number[] {
  const turns = events.filter(({ type }) => type === "card.chosen" || type === "card.queued");
  return turns.flatMap(({ type, at }, index) =>
    type === "card.queued" && turns[index - 1]?.type === "card.chosen" ? at : [],
  );
}

/** The last time by this one that the card ended or a run of its did. A card can end many times, if it is retried. */
function finishOf(card: PastCard, time: number): Release | undefined {
  const ran = card.runs.findLast(({ start }) => start <= time);
  if (!ran) return card.status === "done" && card.endedAt !== null ? endingOf(card, card.endedAt, time) : undefined;
  // What came after a dropped card had waited for its work, and not for the drop. So it is with a runner-up.
  const endedAt = card.role === "runner_up" ? null : (card.dropped?.was.endedAt ?? card.endedAt);
  const ended = hasEnded(card.status) && endedAt !== null ? endingOf(card, endedAt, time) : undefined;
  return { at: Math.max(Math.min(ran.end, time), ended?.at ?? 0), by: card };
}

function endingOf(card: PastCard, at: number, time: number): Release | undefined {
  return at <= time && at > card.createdAt ? { at, by: card } : undefined;
}
