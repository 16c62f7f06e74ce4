import { createContext } from "react";
import { hasEnded } from "@/lib/board/card";
import { groupBy } from "@/lib/board/lists";
import { countChildren } from "@/lib/contract/fan-out";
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
  const left = children.filter(({ status }) => !hasEnded(status));
  if (left.length === 0) return "Waiting for a worker, to read its children’s results.";
  return `Waiting for ${countChildren(left)}. It holds no worker.`;
}

/** The card's parent, with all its children. */
export function familyOf({ parentId }: CardView, cards: CardView[]): Family | undefined {
  const parent = parentId && cards.find(({ id }) => id === parentId);
  return parent ? { parent, children: cards.filter((card) => card.parentId === parentId) } : undefined;
}

/** Whether its parent would have a use for another run of it. Retrying an item or a candidate wakes its parent. */
export function isWanted(
  { id, role }: Pick<CardView, "id"> & Partial<CardView>,
  { parent, children }: Family,
): boolean {
  if (!role) return !hasEnded(parent.status);
  return !parent.dropped && !children.some((rival) => rival.role === "winner" && rival.id !== id);
}
