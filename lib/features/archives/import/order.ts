import type { ArchivedSwarm } from "../../../board/archive";
import { groupBy } from "../../../board/lists";
import type { Fault } from "../../../board/refusal";
import { list } from "../../../board/words";

/** Finds cards that wait in a circle. It takes all the swarms, because a loose card may wait for a card of any. */
export function* checkOrder(swarms: ArchivedSwarm[]): Generator<Fault> {
  const cards = swarms.flatMap((swarm) => swarm.cards);
  const unmet = new Map(cards.map(({ id }) => [id, 0]));
  const links = swarms
    .flatMap((swarm) => [...swarm.dependencies, ...turnsIn(swarm)])
    .filter(({ afterId }) => unmet.has(afterId));
  for (const { cardId } of links) unmet.set(cardId, (unmet.get(cardId) ?? 0) + 1);
  const below = groupBy(links, ({ afterId }) => afterId);
  const free = [...unmet.keys()].filter((id) => unmet.get(id) === 0);
  for (const id of free) {
    for (const { cardId } of below.get(id) ?? []) {
      const left = (unmet.get(cardId) ?? 0) - 1;
      unmet.set(cardId, left);
      if (left === 0) free.push(cardId);
    }
  }
  const stuck = cards.filter(({ id }) => unmet.get(id) !== 0).map(({ key }) => key);
  if (stuck.length > 0) yield { path: [], message: `There is a cycle among the dependencies of ${list(stuck, 10)}.` };
}

/** In a sequence, a card also waits for the one before it. */
function* turnsIn({ phases, cards }: ArchivedSwarm): Generator<ArchivedSwarm["dependencies"][number]> {
  const sequential = new Set(phases.filter(({ mode }) => mode === "sequential").map(({ id }) => id));
  const latest = new Map<string, string>();
  for (const { id, phaseId, delegated, status } of cards) {
    const sequence = delegated ? delegated.sequence : sequential.has(phaseId) && phaseId;
    if (!sequence || status === "done") continue;
    const afterId = latest.get(sequence);
    if (afterId) yield { cardId: id, afterId };
    latest.set(sequence, id);
  }
}
