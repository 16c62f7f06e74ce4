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

/** The queued cards that wait for the same reason. */
export interface WaitGroup {
  id: string;
  reason: string;
  cards: CardView[];
  folded: boolean;
}

/** A line of a column: a card, or the heading of a group. An `explained` card stands under the reason that it waits. */
export type Row = { id: string; depth: number } & (
  | { card: CardView; explained: boolean; childGroup?: never; waitGroup?: never }
  | { childGroup: ChildGroup; card?: never; waitGroup?: never }
  | { waitGroup: WaitGroup; card?: never; childGroup?: never }
);

export type IsFolded = (group: { id: string; cards: CardView[]; parent?: CardView }, column: Column) => boolean;

/** Children follow their parent. When it is elsewhere, they gather under its name, where the first of them stood. */
export function intoRows(cards: CardView[], column: Column, families: Families, isFolded: IsFolded): Row[] {
  const here = new Set(families.size > 0 ? cards.map(({ id }) => id) : []);
  const childGroups = groupBy(families.size > 0 ? cards : [], ({ parentId }) => parentId);
  const parentOf = (card: CardView) => families.get(card.parentId ?? "")?.parent;

  function cardRows(card: CardView, depth: number, explained: boolean): Row[] {
    return [{ id: card.id, depth, card, explained }, ...childGroupRows(card, depth)];
  }

  function childGroupRows(parent: CardView, depth: number): Row[] {
    const children = childGroups.get(parent.id);
    if (!children) return [];
    const childGroup = { id: `${column} ${parent.id}`, parent, cards: children, withParent: here.has(parent.id) };
    const folded = isFolded(childGroup, column);
    const heading = { id: childGroup.id, depth, childGroup: { ...childGroup, folded } };
    return [heading, ...(folded ? [] : siblingRows(children, parent.id, depth + 1))];
  }

  /** Those that wait for the same reason stand together, where the first of them stood. */
  function siblingRows(siblings: CardView[], parentId: string | null, depth: number): Row[] {
    const isOwn = (card: CardView) => (parentOf(card)?.id ?? null) === parentId;
    const reasonOf = (card: CardView) => (column === "queued" && isOwn(card) && card.waitingOn?.text) || card;
    return [...groupBy(siblings, reasonOf)].flatMap(([reason, alike]) => {
      if (typeof reason !== "string" || alike.length === 1)
        return alike.flatMap((card) => (isOwn(card) ? cardRows(card, depth, false) : strayRows(card)));
      const id = `${parentId} ${reason}`;
      const folded = isFolded({ id, cards: alike }, column);
      const heading = { id, depth, waitGroup: { id, reason, cards: alike, folded } };
      return [heading, ...(folded ? [] : alike.flatMap((card) => cardRows(card, depth, true)))];
    });
  }

  function strayRows(child: CardView): Row[] {
    const parent = parentOf(child);
    return parent && !here.has(parent.id) && childGroups.get(parent.id)?.[0] === child ? childGroupRows(parent, 0) : [];
  }

  return siblingRows(cards, null, 0);
}
