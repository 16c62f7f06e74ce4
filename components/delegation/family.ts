import { createContext } from "react";
import { hasEnded } from "@/lib/board/card";
import { groupBy } from "@/lib/board/lists";
import type { CardView } from "@/lib/contract/views";

export interface Family {
  parent: CardView;
  children: CardView[];
}

/** By the parent's id. */
export type Families = Map<string, Family>;

/** Always the same one, so that a board with no children redraws nothing for their sake. */
const NONE: Families = new Map();

export const FamiliesContext = createContext(NONE);

export function familiesOf(cards: CardView[]): Families {
  if (cards.every(({ parentId }) => parentId === null)) return NONE;
  const byId = new Map(cards.map((card) => [card.id, card]));
  const families: Families = new Map();
  for (const [parentId, children] of groupBy(cards, (card) => card.parentId)) {
    const parent = parentId && byId.get(parentId);
    if (parent) families.set(parent.id, { parent, children });
  }
  return families;
}

/** The card that `card` means by a key. Children name only their siblings, and a key used again means the newest. */
export function cardCalled(key: string, card: CardView, cards: CardView[]): CardView | undefined {
  const isIt = (other: CardView) => other.key === key && other.parentId === card.parentId;
  const place = cards.findIndex(({ id }) => id === card.id);
  return cards.slice(0, place).findLast(isIt) ?? cards.slice(place + 1).find(isIt);
}

/** What a parent that has given up its worker is waiting for. */
export function describeWait(children: CardView[]): string {
  const left = children.filter(({ status }) => !hasEnded(status)).length;
  if (left === 0) return "Waiting for a worker, to read its children’s results.";
  return `Waiting for ${left === 1 ? "1 child" : `${left} children`}. It holds no worker.`;
}
