import { advanceCard, requestChanges } from "../board/advance";
import type { Card } from "../board/card";
import { Refusal } from "../board/refusal";
import { requireAllowed } from "../board/transitions";
import { rememberCard } from "../store/remember";
import type { Transaction } from "../store/transaction";
import type { Handlers } from "./call";
import { changeCard } from "./cards";

export const reviewHandlers = {
  approveCard: ({ id, run, text = "" }, call) =>
    changeCard(id, call, (tx, card) => {
      recordVerdict(tx, card, run, true, text);
      const swarm = tx.store.swarms.get(card.swarmId);
      const advanced = advanceCard(card, swarm.repository !== null, tx.now);
      tx.changeCard(advanced);
      if (advanced.next.status === "done") rememberCard(tx, card, swarm);
    }),

  requestChanges: ({ id, run, text }, call) =>
    changeCard(id, call, (tx, card) => {
      recordVerdict(tx, card, run, false, text);
      tx.addFeedback(id, text);
      tx.changeCard(requestChanges(card));
    }),
} satisfies Partial<Handlers>;

/** Work that was redone while the reviewer read it is not the work that they judged. */
function recordVerdict(tx: Transaction, card: Card, seen: string | undefined, passed: boolean, text: string): void {
  requireAllowed(card, passed ? "approve" : "request changes");
  const runs = tx.store.runs.ofCard(card.id);
  const current = runs.slice(runs.findLastIndex(({ purpose }) => purpose === "work"));
  if (seen !== undefined && !current.some(({ id }) => id === seen)) {
    throw new Refusal("wrong_state", `The card "${card.key}" has been redone since that run. Review it again.`);
  }
  tx.addVerification(card, { kind: "review", by: tx.actor.name, passed, text, runId: current[0]?.id ?? "" });
}
