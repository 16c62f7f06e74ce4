import type { Card } from "../../board/card";
import type { Swarm } from "../../board/swarm";
import type { BuiltOn } from "../../contract/views";
import { earlierWorkOf, workBeneath } from "../../store/earlier-work";
import type { Store } from "../../store/store";
import type { Viewer } from "../call";
import { seesCard } from "../rights";

/** The cards whose work a loose card has started from, or is yet to. The nearest come first. */
export function builtOn(swarm: Swarm, viewer: Viewer): BuiltOn[] {
  const { store } = viewer;
  const cards = swarm.repository?.builtOn ? workBeneath(swarm, store).map(({ card }) => card) : expected(swarm, store);
  const distinct = [...new Map(cards.map((card) => [card.id, card])).values()];
  return distinct
    .filter((card) => seesCard(card, viewer))
    .map(({ id, key, title, swarmId, status, endedAt }) => {
      const merges = status === "done" ? store.events.ofType("swarm.merged", swarmId) : [];
      return { id, key, title, merged: merges.some(({ data, at }) => !data.pushed && at >= (endedAt ?? 0)) };
    });
}

/** Until the card's branch is made, only its links show which work it will start from. */
function expected({ id, loose, repository }: Swarm, store: Store): Card[] {
  const [card] = loose ? store.cards.ofSwarm(id) : [];
  if (!card || store.commits.ofCard(card.id) || card.status === "done") return [];
  return earlierWorkOf(card, store).flatMap((work) => (work.repository.root === repository?.root ? work.card : []));
}
