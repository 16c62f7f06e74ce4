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
  return store.dependencies.prerequisitesOf(asker).flatMap(({ id }) => {
    const earlier = store.cards.rootOf(store.cards.get(id));
    const swarm = store.swarms.get(earlier.swarmId);
    if (!swarm.repository || swarm.id === card.swarmId) return [];
    const makers = [earlier, ...store.cards.childrenOf(earlier.id)].filter(isOnSwarmsBranch);
    const commits = makers.flatMap((each) => (store.commits.wasMerged(each.id) && store.commits.ofCard(each.id)) || []);
    return { card: earlier, swarm, repository: swarm.repository, commits };
  });
}

/** The work in the same repository that a loose card was started from, and so on back. */
export function workBeneath(swarm: Swarm, store: Store): EarlierWork[] {
  const found = new Map<string, EarlierWork>();
  const pending = [swarm];
  for (const { id, loose, repository } of pending) {
    const card = loose ? store.cards.ofSwarm(id)[0] : undefined;
    for (const work of card ? earlierWorkOf(card, store) : []) {
      if (work.repository.root !== repository?.root || found.has(work.card.id)) continue;
      found.set(work.card.id, work);
      pending.push(work.swarm);
    }
  }
  return [...found.values()];
}
