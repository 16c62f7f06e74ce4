import type { Card } from "../board/card";
import type { Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import { type ModelRequest, totalUsage } from "../board/usage";
import { flagOutdated } from "./follow-ups";
import type { Store } from "./store";
import type { Transaction } from "./transaction";

/** All that follows from a card's being done by its own work. */
export function noteDone(tx: Transaction, card: Card, swarm: Swarm): void {
  rememberCard(tx, card, swarm);
  flagOutdated(tx, card);
}

/** Keeps what it took, retries, reviews and delegated work included, for the forecasts of cards like it. */
function rememberCard({ store, write, now }: Transaction, card: Card, swarm: Swarm): void {
  const seconds = secondsIn(store.runs.timesOfCard(card.id), now);
  const { usd } = totalUsage(requestsUnder(card.id, store));
  write.history.save(card, swarm, { seconds, usd });
}

function requestsUnder(cardId: string, store: Store): ModelRequest[] {
  return [
    ...store.requests.ofCard(cardId),
    ...store.cards.childIdsOf(cardId).flatMap((id) => requestsUnder(id, store)),
  ];
}

export function secondsIn(runs: Pick<Run, "startedAt" | "endedAt">[], now: number): number {
  return runs.reduce((total, { startedAt, endedAt }) => total + ((endedAt ?? now) - startedAt), 0) / 1000;
}
