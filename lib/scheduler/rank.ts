import { type Pausable, visitEach } from "../board/pieces";
import type { CardNode } from "./nodes";

/*
 * A card's rank is the longest path from its start to the next barrier. What lies past a barrier waits for every card
 * before it alike, so it cannot be a reason to prefer one of them.
 */

/** Ranks the cards of a whole swarm, last first. */
export function* rankAll(cards: CardNode[]): Pausable {
  /** By serial: how many of the cards that follow each are not yet ranked. */
  const unranked = new Int32Array(cards.length);
  yield* visitEach(cards, (node) => {
    node.rank = seconds(node);
    for (const { serial } of forerunners(node)) unranked[serial] = (unranked[serial] ?? 0) + 1;
  });
  const ready = cards.filter(({ serial }) => unranked[serial] === 0);
  yield* visitEach(ready, (node) => {
    for (const earlier of forerunners(node)) {
      earlier.rank = Math.max(earlier.rank, seconds(earlier) + node.rank);
      const left = (unranked[earlier.serial] ?? 0) - 1;
      unranked[earlier.serial] = left;
      if (left === 0) ready.push(earlier);
    }
  });
}

/** Ranks a new card, and those above it. */
export function rankAdded(added: CardNode): Set<CardNode> {
  added.rank = Math.max(added.rank, seconds(added));
  return rankAbove(added);
}

/** Lengthens the paths that lead to a card. Returns the cards whose rank changed. */
export function rankAbove(start: CardNode): Set<CardNode> {
  const raised = new Set<CardNode>();
  const pending = new Set([start]);
  for (const node of pending) {
    pending.delete(node);
    for (const earlier of forerunners(node)) {
      if (earlier.card.status === "done" || earlier.rank >= seconds(earlier) + node.rank) continue;
      earlier.rank = seconds(earlier) + node.rank;
      raised.add(earlier);
      pending.add(earlier);
    }
  }
  return raised;
}

function forerunners({ after, swarm, phase, index }: CardNode): CardNode[] {
  const linked = after.filter((earlier) => earlier.swarm === swarm && earlier.phase.tier === phase.tier);
  const previous = phase.phase.mode === "sequential" ? phase.cards[index - 1] : undefined;
  return previous ? [...linked, previous] : linked;
}

function seconds({ card }: CardNode): number {
  return card.status === "done" ? 0 : card.expected;
}
