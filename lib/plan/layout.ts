import { sourceOfItems } from "../board/fan-out";
import type { Plan, PlannedCard, PlannedPhase } from "../board/plan";
import type { Path } from "../board/refusal";

/** A planned card that has its key, and knows where it stands in the plan. */
export interface PlacedCard extends PlannedCard {
  key: string;
  after: string[];
  /** The position of its phase, and its own within that. */
  phase: number;
  index: number;
  path: Path;
}

export interface PlacedPhase extends PlannedPhase {
  name: string;
  cards: PlacedCard[];
  path: Path;
}

export interface Layout {
  phases: PlacedPhase[];
  cards: PlacedCard[];
  /** Where a key is used twice, its first card. */
  byKey: Map<string, PlacedCard>;
}

/** Gives a plan one shape, whether it has `phases` or just `cards`, and names whatever has no name. */
export function layOut(plan: Plan): Layout {
  const written = plan.phases ?? [{ name: "Cards", cards: plan.cards }];
  const taken = new Set(written.flatMap(({ cards = [] }) => cards.map(({ key }) => key)));
  let number = 0;

  const phases = written.map((phase, position): PlacedPhase => {
    const path = plan.phases ? ["phases", position] : [];
    const cards = (phase.cards ?? []).map((card, index): PlacedCard => {
      number++;
      const key = card.key ?? spareKey(number, (candidate) => taken.has(candidate));
      const source = card.each === undefined ? [] : [sourceOfItems(card.each, (name) => taken.has(name)).key];
      const after = [...new Set([...(card.after ?? []), ...source])];
      return { phase: position, index, path: [...path, "cards", index], ...card, key, after };
    });
    return { ...phase, name: phase.name ?? `Phase ${position + 1}`, cards, path };
  });

  const cards = phases.flatMap((phase) => phase.cards);
  return { phases, cards, byKey: new Map(cards.toReversed().map((card) => [card.key, card])) };
}

/** A key for the card with this number, counted from 1. */
export function spareKey(number: number, isTaken: (key: string) => boolean, noun = "card"): string {
  let key = `${noun}-${number}`;
  for (let suffix = 2; isTaken(key); suffix++) key = `${noun}-${number}-${suffix}`;
  return key;
}
