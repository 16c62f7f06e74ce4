import { type CardNode, type PhaseNode, placingOf, startOrder } from "./nodes";

/** A phase's queued cards in the order in which they would start, were all of them due. */
export function queueOf({ phase, cards }: PhaseNode): CardNode[] {
  const queued = cards.filter(({ card }) => card.status === "queued");
  return phase.mode === "sequential"
    ? queued
    : queued
        .map(placingOf)
        .sort(startOrder)
        .map(({ node }) => node);
}

/** The least raising of priorities that puts a card just ahead of another, or last. Returns them by card id. */
export function prioritiesToMove(moved: CardNode, before: CardNode | undefined): Map<string, number> {
  const order = queueOf(moved.phase).filter((node) => node !== moved);
  order.splice(before ? order.indexOf(before) : order.length, 0, moved);

  const raised = new Map<string, number>();
  const placings = order.map(placingOf);
  placings.reduceRight((behind, placing) => {
    if (startOrder(placing, behind) < 0) return placing;
    const level = { ...placing, priority: behind.priority };
    const ahead = startOrder(level, behind) < 0 ? level : { ...level, priority: level.priority + 1 };
    raised.set(ahead.node.card.id, ahead.priority);
    return ahead;
  });
  return raised;
}
