import type { Card, Dependency } from "../board/card";
import type { Phase } from "../board/phase";

export interface Shape {
  phases: Phase[];
  cards: Pick<Card, "id" | "key" | "phaseId">[];
  dependencies: Dependency[];
}

/** Enough for any plan that a person wrote. Past it, the search gives up rather than hold the server. */
const MOST_VISITS = 200_000;

/** The keys of two of the chosen cards that nothing keeps from running at once, if there are such. */
export function findParallelPair({ phases, cards, dependencies }: Shape, chosen: Set<string>): string[] | undefined {
  const after = new Map(cards.map(({ id }): [string, string[]] => [id, []]));
  for (const { cardId, afterId } of dependencies) after.get(cardId)?.push(afterId);
  let visits = 0;
  const waitsFor = (later: string, earlier: string) => {
    const seen = new Set([later]);
    for (const id of seen) {
      if (id === earlier || ++visits > MOST_VISITS) return true;
      for (const next of after.get(id) ?? []) seen.add(next);
    }
    return false;
  };

  const byId = new Map(phases.map((phase) => [phase.id, phase]));
  let tier: Shape["cards"] = [];
  for (const card of cards.filter(({ id }) => chosen.has(id))) {
    const phase = byId.get(card.phaseId);
    const previous = byId.get(tier.at(-1)?.phaseId ?? "")?.position ?? -1;
    if (phases.slice(previous + 1, (phase?.position ?? 0) + 1).some(({ barrier }) => barrier)) tier = [];
    const takesTurns = phase?.mode === "sequential" || phase?.workers === 1;
    const beside = tier.findLast((other) => {
      visits++;
      return (
        !(takesTurns && other.phaseId === card.phaseId) && !waitsFor(card.id, other.id) && !waitsFor(other.id, card.id)
      );
    });
    if (beside) return [beside.key, card.key];
    if (visits > MOST_VISITS) return undefined;
    tier.push(card);
  }
  return undefined;
}
