import { cardCalled } from "@/components/delegation/family";
import type { CardView } from "@/lib/contract/views";
import type { Work } from "./columns";

export type Relation = "upstream" | "downstream" | "parent" | "child";

const NONE = new Map<string, Relation>();

/** A card's kin, the cards that it waits for and those that wait for it, through `after` or the order of phases. */
export function relationsOf(id: string | null, work: Work): Map<string, Relation> {
  const subject = id && work.cards.find((card) => card.id === id);
  if (!subject) return NONE;

  const relations = new Map<string, Relation>();
  const waitsFor = waitingRule(work);
  for (const card of work.cards) {
    if (card === subject) continue;
    if (card.id === subject.parentId) relations.set(card.id, "parent");
    else if (card.parentId === subject.id) relations.set(card.id, "child");
    else if (waitsFor(subject, card)) relations.set(card.id, "upstream");
    else if (waitsFor(card, subject)) relations.set(card.id, "downstream");
  }
  return relations;
}

function waitingRule({ cards, phases }: Work) {
  const phasesByName = new Map(phases.map((phase, index) => [phase.name, { ...phase, previous: phases[index - 1] }]));
  const lastOfPhase = new Map<string, CardView>();
  const cardBefore = new Map<CardView, CardView | undefined>();
  for (const card of cards.filter(({ parentId }) => parentId === null)) {
    if (phasesByName.get(card.phase)?.mode === "sequential") cardBefore.set(card, lastOfPhase.get(card.phase));
    lastOfPhase.set(card.phase, card);
  }

  return (card: CardView, other: CardView): boolean => {
    if (card.waitingOn?.cardId === other.id) return true;
    // Children stand outside the order of phases, and wait only for their siblings.
    if (card.parentId !== other.parentId) return false;
    if (card.parentId !== null) return card.after.includes(other.key) && cardCalled(other.key, card, cards) === other;
    if (card.after.includes(other.key)) return true;
    if (cardBefore.get(card)) return cardBefore.get(card) === other;
    const phase = phasesByName.get(card.phase);
    if (card.after.length > 0 || !phase?.barrier || phase.previous?.name !== other.phase) return false;
    return phase.previous.mode === "parallel" || lastOfPhase.get(other.phase) === other;
  };
}
