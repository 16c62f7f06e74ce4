import type { Card } from "../../board/card";
import type { Run } from "../../board/run";
import { totalUsage } from "../../board/usage";
import type { Transaction } from "../../store/transaction";

/** Keeps what a done card took, retries and reviews included, for the forecasts of cards like it. */
export function rememberCard({ store, now }: Transaction, card: Card): void {
  const runs = store.runs.ofCard(card.id);
  const { usd } = totalUsage(runs.flatMap(({ id }) => store.requests.ofRun(id)));
  store.history.remember(card, store.swarms.get(card.swarmId), { seconds: secondsIn(runs, now), usd });
}

export function secondsIn(runs: Run[], now: number): number {
  return runs.reduce((total, { startedAt, endedAt }) => total + ((endedAt ?? now) - startedAt), 0) / 1000;
}
