import { type Card, flagCard } from "../board/card";
import type { Store } from "./store";
import type { Transaction } from "./transaction";

/** When a person last asked it for one more change, after it was done. */
export function reopenedAt({ id, swarmId, rounds }: Card, store: Store): number | undefined {
  return rounds > 0 ? store.events.ofType("card.reopened", swarmId, id)[0]?.at : undefined;
}

/** Once a card that was followed up is done again, tells of the cards that were given its earlier handoff. */
export function flagOutdated(tx: Transaction, card: Card): void {
  const { cards, dependencies, sources, runs } = tx.store;
  if (reopenedAt(card, tx.store) === undefined) return;
  const outside = dependencies
    .dependentsOf(card.id)
    .flatMap(({ id, swarmId }) => (swarmId === card.swarmId ? [] : cards.get(id)));
  const text = `It was built on an older result of "${card.key}", which has been changed since.`;
  for (const user of [...cards.ofSwarm(card.swarmId), ...outside]) {
    const hasBegun = !["failed", "cancelled"].includes(user.status) && runs.ofCard(user.id).length > 0;
    if (!hasBegun || tx.store.shelf.titleOf(user.swarmId) !== undefined || !sources.includes(user, card.id)) continue;
    tx.changeCard(flagCard(user, [{ kind: "outdated", text, input: card.id }], ({ input }) => input === card.id));
  }
}
