import type { Card } from "../../board/card";
import { handoffOf } from "../../board/handoff";
import type { Repository, Swarm } from "../../board/swarm";
import { commitMessageOf } from "../../store/commit-message";
import type { Store } from "../../store/store";
import type { Git } from "../../workspaces/git/git";
import { type Step, stepsBetween } from "../../workspaces/git/history";

export interface Place {
  swarm: Swarm;
  repository: Repository;
  git: Git;
  store: Store;
}

/**
 * The steps of a swarm's branch up to `tip`, oldest first. Release 0.1.0 merged a worker's own commits, and named the card
 * in none of them. Those count as one step, by the range that is on record.
 */
export async function historyOf(tip: string, { swarm, repository, git, store }: Place): Promise<Step[]> {
  let line = await stepsBetween(git, repository.commit, tip);
  if (line.every(({ cardId }) => cardId)) return line;
  const ranges = new Map(store.cards.ofSwarm(swarm.id).flatMap((card) => rangesOf(card, store)));
  const steps: Step[] = [];
  for (let step = line.pop(); step; step = line.pop()) {
    const range = step.cardId ? undefined : ranges.get(step.commit);
    if (!range) {
      steps.push(step);
      continue;
    }
    const { card, base } = range;
    const message = commitMessageOf(card, store.handoffs.latestOf(card.id) ?? handoffOf(""), store);
    steps.push({ commit: step.commit, base, cardId: card.id, message, author: step.author });
    if (base !== step.base) line = await stepsBetween(git, repository.commit, base);
  }
  return steps.reverse();
}

/** The ranges are keyed by their last commits. A follow-up replaces a card's range, and the earlier range is kept in its event. */
function rangesOf(card: Card, store: Store): [string, { card: Card; base: string }][] {
  if (card.parentId !== null || !store.commits.wasMerged(card.id)) return [];
  const earlier = store.events.ofType("card.reopened", card.swarmId, card.id).map(({ data }) => data);
  const candidate = store.commits.ofCard(card.id);
  return [...earlier, ...(candidate ? [candidate] : [])].flatMap(({ base, head }) =>
    typeof base === "string" && typeof head === "string" && base !== head ? [[head, { card, base }]] : [],
  );
}
