import type { Run } from "../board/run";
import type { Token } from "../board/token";
import type { Store } from "./store";

/**
 * The tokens that a run acts for, and is held to the profiles and the budget of: the one that created its swarm, the one
 * that claimed it, and those that claimed the runs which delegated it. Any of them could otherwise get past its own
 * limits by passing the work on.
 */
export function tokensBehind({ id, swarmId, cardId }: Pick<Run, "id" | "swarmId" | "cardId">, store: Store): Token[] {
  const found = [store.tokens.ofActor(store.swarms.get(swarmId).createdBy), store.runs.claimerOf(id)];
  const batchOf = (card: string) => store.batches.find(store.cards.get(card).batchId);
  for (let batch = batchOf(cardId); batch; batch = batchOf(batch.parentId)) {
    found.push(store.runs.claimerOf(batch.runId));
  }
  return [...new Map(found.flatMap((token) => (token ? [[token.name, token]] : []))).values()];
}
