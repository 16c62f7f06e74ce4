import { isDeepStrictEqual } from "node:util";
import type { Candidate } from "../board/candidate";
import type { Card } from "../board/card";
import { isOnSwarmsBranch } from "../board/fan-out";
import type { Repository, Swarm } from "../board/swarm";
import type { Store } from "./store";

/** What a card of another swarm, which a loose card comes after, has put on its own swarm's branch. */
export interface EarlierWork {
  card: Card;
  swarm: Swarm;
  repository: Repository;
  /** Its own commit or, if it fans out, those of its members. */
  commits: Candidate[];
}

export function earlierWorkOf(card: Card, store: Store): EarlierWork[] {
  const asker = card.role === null ? card.id : (card.parentId ?? "");
  const { createdBy } = store.swarms.get(card.swarmId);
  return store.dependencies.prerequisitesOf(asker).flatMap(({ id }) => {
    const earlier = store.cards.rootOf(store.cards.get(id));
    const swarm = store.swarms.get(earlier.swarmId);
    // An agent's token reads the work only of its own swarms, and a card of its making must be no way around that.
    const mayRead = createdBy.role === "owner" || isDeepStrictEqual(swarm.createdBy, createdBy);
    if (!swarm.repository || swarm.id === card.swarmId || !mayRead) return [];
    const makers = [earlier, ...store.cards.childrenOf(earlier.id)].filter(isOnSwarmsBranch);
    const commits = makers.flatMap((each) => (store.commits.wasMerged(each.id) && store.commits.ofCard(each.id)) || []);
    return { card: earlier, swarm, repository: swarm.repository, commits };
  });
}

/** The work that a loose card's branch began with, and so on back. A link that is changed since does not change this. */
export function workBeneath(swarm: Swarm, store: Store): (Omit<EarlierWork, "commits"> & { commit: string })[] {
  const found = new Map<string, ReturnType<typeof workBeneath>[number]>();
  const pending = [swarm];
  for (const { repository: own } of pending) {
    for (const { cardId, commit } of own?.builtOn ?? []) {
      const card = store.cards.find(cardId);
      const earlier = card && store.swarms.get(card.swarmId);
      if (!card || !earlier?.repository || found.has(`${cardId} ${commit}`)) continue;
      found.set(`${cardId} ${commit}`, { card, swarm: earlier, repository: earlier.repository, commit });
      pending.push(earlier);
    }
  }
  return [...found.values()];
}
