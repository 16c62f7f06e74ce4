import { wordFor } from "../../contract/fan-out";
import type { CardView } from "../../contract/views";
import { gist } from "../run/gist";
import { table } from "../table";
import { markOf } from "../terminal";

const COLUMNS = [
  { heading: "CARD", style: "dim" as const },
  { heading: "STATUS" },
  { heading: "NAME", style: "bold" as const },
  { heading: "PHASE" },
  { heading: "LATEST" },
];

export function cardTable(cards: CardView[]): string {
  return table(
    COLUMNS,
    cards.map((card) => ({
      mark: markOf(card, process.stdout),
      cells: [card.id, wordFor(card), nameOf(card), card.phase, latest(card)],
    })),
  );
}

/** A loose card that was given no key has its id for one. */
function nameOf({ id, key, title, parent }: CardView): string {
  if (key === id) return title;
  return parent === null ? key : `${parent} › ${key}`;
}

function latest(card: CardView): string {
  const text = card.dropped ? (card.error ?? "") : gist(card);
  return text === card.status ? "" : text;
}
