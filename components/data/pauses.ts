import type { CardView } from "@/lib/contract/views";

const LEAST_WAIT_MS = 1000;

/** When to refetch cards unasked. A pause that ends with no worker free changes a card's reason, but is no event. */
export function untilPauseEnds(cards: CardView[] = []): number | false {
  const first = cards.reduce((soonest, card) => Math.min(soonest, card.waitingOn?.until ?? soonest), Infinity);
  return first < Infinity && Math.max(LEAST_WAIT_MS, first - Date.now());
}
