import type { CardView } from "@/lib/contract/views";
import type { Work } from "./columns";

export type Relation = "upstream" | "downstream";

/** The cards that one card waits for and those that wait for it, whether through `after` or the order of phases. */
export function relationsOf(id: string | null, work: Work): Map<string, Relation> {
  const relations = new Map<string, Relation>();
  const subject = work.cards.find((card) => card.id === id);
  if (!subject) return relations;

  const waitsFor = waitingRule(work);
  for (const card of work.cards) {
    if (card === subject) continue;
    if (waitsFor(subject, card)) relations.set(card.id, "upstream");
    else if (waitsFor(card, subject)) relations.set(card.id, "downstream");
  }
  return relations;
}

function waitingRule({ cards, phases }: Work) {
  const phasesByName = new Map(phases.map((phase, index) => [phase.name, { ...phase, previous: phases[index - 1] }]));
  const lastOfPhase = new Map<string, CardView>();
  const cardBefore = new Map<CardView, CardView | undefined>();
  for (const card of cards) {
    if (phasesByName.get(card.phase)?.mode === "sequential") cardBefore.set(card, lastOfPhase.get(card.phase));
    lastOfPhase.set(card.phase, card);
  }

  return (card: CardView, other: CardView): boolean => {
    if (card.after.includes(other.key) || card.waitingOn?.cardId === other.id) return true;
    if (cardBefore.get(card)) return cardBefore.get(card) === other;
    const phase = phasesByName.get(card.phase);
    if (card.after.length > 0 || !phase?.barrier || phase.previous?.name !== other.phase) return false;
    return phase.previous.mode === "parallel" || lastOfPhase.get(other.phase) === other;
  };
}
