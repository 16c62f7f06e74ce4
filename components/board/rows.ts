import type { Families } from "@/components/delegation/family";
import { groupBy } from "@/lib/board/lists";
import type { CardView } from "@/lib/contract/views";
import type { Column } from "./columns";

/** The children of one parent that are in one column. */
export interface ChildGroup {
  id: string;
  parent: CardView;
  cards: CardView[];
  /** The parent stands just above it. */
  withParent: boolean;
  folded: boolean;
}

/** A line of a column: a card, or the heading of a group of children. */
export type Row = { id: string; depth: number } & (
  | { card: CardView; childGroup?: never }
  | { childGroup: ChildGroup; card?: never }
);

export type IsFolded = (childGroup: Omit<ChildGroup, "folded">, column: Column) => boolean;

/** Children follow their parent. When it is elsewhere, they gather under its name, where the first of them stood. */
export function intoRows(cards: CardView[], column: Column, families: Families, isFolded: IsFolded): Row[] {
  if (families.size === 0) return cards.map((card) => ({ id: card.id, depth: 0, card }));
  const here = new Set(cards.map(({ id }) => id));
  const childGroups = groupBy(cards, ({ parentId }) => parentId);

  function cardRows(card: CardView, depth: number): Row[] {
    return [{ id: card.id, depth, card }, ...childGroupRows(card, depth)];
  }

  function childGroupRows(parent: CardView, depth: number): Row[] {
    const children = childGroups.get(parent.id);
    if (!children) return [];
    const childGroup = { id: `${column} ${parent.id}`, parent, cards: children, withParent: here.has(parent.id) };
    const folded = isFolded(childGroup, column);
    const heading = { id: childGroup.id, depth, childGroup: { ...childGroup, folded } };
    return [heading, ...(folded ? [] : children.flatMap((child) => cardRows(child, depth + 1)))];
  }

  return cards.flatMap((card) => {
    const parent = families.get(card.parentId ?? "")?.parent;
    if (!parent) return cardRows(card, 0);
    return !here.has(parent.id) && childGroups.get(parent.id)?.[0] === card ? childGroupRows(parent, 0) : [];
  });
}
