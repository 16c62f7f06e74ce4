import { FLAGS, holdsMerge } from "../../board/flag";
import { groupBy } from "../../board/lists";
import { list } from "../../board/words";
import { withOwnFlags } from "../../contract/fan-out";
import { holdingFlags } from "../../contract/progress";
import type { CardView } from "../../contract/views";
import { indented, mark, oneLine, paint } from "../terminal";
import { MOVES } from "./moves";

const MOST_SHOWN = 20;

/** Each doubt that holds the merge: exactly what it is, and the commands that settle it. */
export function describeFlags(cards: CardView[], stream: NodeJS.WriteStream): string {
  const flagged = withOwnFlags(cards).filter((card) => holdingFlags(card).length > 0);
  const blocks = [...groupBy(flagged, doubtOf).values()].map((sharers) => {
    const [first] = sharers as [CardView];
    const keys = oneLine(
      list(
        sharers.map(({ key }) => key),
        10,
      ),
    );
    const heading = paint("bold", `${keys} ${sharers.length > 1 ? "are" : "is"} flagged`, stream);
    const lines = holdingFlags(first).map(({ kind, text }) => `${FLAGS[kind].label}: ${text}`);
    return `${mark("flagged", stream)} ${heading}\n${indented([...lines, MOVES.flag(first.id)].join("\n"))}`;
  });
  return capped(blocks, "`muster needs` lists them all").join("\n\n");
}

/** The flags that hold nothing up: flaky checks, stray files and older results. */
export function describeRemarks(cards: CardView[]): string {
  const all = withOwnFlags(cards).flatMap(({ key, flags, dropped }) =>
    flags.filter((flag) => !dropped && !holdsMerge(flag)).map((flag) => ({ ...flag, key })),
  );
  const lines = [...groupBy(all, ({ text }) => text)].map(([text, its]) => {
    const label = FLAGS[its[0]?.kind ?? "flaky"].label;
    return oneLine(`${label} in ${list(its.map(({ key }) => key))}: ${text}`);
  });
  return capped(lines, "--json has them all").join("\n");
}

export function flaggedKeys(cards: CardView[]): string[] {
  return withOwnFlags(cards).flatMap(({ key, status, trust }) => (status === "done" && trust === "flagged" ? key : []));
}

/** A check that is broken for many cards is accepted for them all at once. Any other flag is its card's own. */
function doubtOf(card: CardView): string {
  const flags = holdingFlags(card);
  return flags.every(({ kind }) => kind === "broken") ? JSON.stringify(flags) : card.id;
}

function capped(items: string[], where: string): string[] {
  const left = items.length - MOST_SHOWN;
  return left > 0 ? [...items.slice(0, MOST_SHOWN), `And ${left.toLocaleString("en")} more: ${where}.`] : items;
}
