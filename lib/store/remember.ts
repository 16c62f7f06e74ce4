import type { Card } from "../board/card";
import { fansOut } from "../board/fan-out";
import type { Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import { type ModelRequest, totalUsage } from "../board/usage";
import { judgeOf } from "../plan/members";
import { flagOutdated } from "./follow-ups";
import type { Store } from "./store";
import type { Transaction } from "./transaction";

/** All that follows from a card's being done by its own work. */
export function noteDone(tx: Transaction, card: Card, swarm: Swarm): void {
  // Members speak for their parent, and a winner was remembered when it passed as a candidate.
  if (fansOut(card)) rememberJudge(tx, card, swarm);
  else if (card.role !== "winner") rememberCard(tx, card, swarm);
  flagOutdated(tx, card);
}

/** Keeps what it took, retries, reviews and delegated work included, for the forecasts of cards like it. */
function rememberCard({ store, write, now }: Transaction, card: Card, swarm: Swarm): void {
  const seconds = secondsIn(store.runs.timesOfCard(card.id), now);
  const { usd } = totalUsage(requestsUnder(card.id, store));
  write.history.save(card, swarm, { seconds, usd });
}

function rememberJudge({ store, write, now }: Transaction, card: Card, swarm: Swarm): void {
  const judge = judgeOf(card);
  const run = judge && store.runs.ofCard(card.id).findLast(({ purpose }) => purpose === "review");
  if (!run) return;
  write.history.save(judge, swarm, {
    seconds: secondsIn([run], now),
    usd: totalUsage(store.requests.ofRun(run.id)).usd,
  });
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
