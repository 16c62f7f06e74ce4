import { awaitsChoice, placingOf } from "../../contract/fan-out";
import { holdingFlags, trustNote } from "../../contract/progress";
import type { CardDetail, CardView, SwarmResult } from "../../contract/views";
import { oneLine } from "../terminal";

/** The commands that settle a contest which awaits a person. `cards` has its candidates among them. */
export function howToChoose(parent: CardView, cards: CardView[]): string {
  const finalists = cards.filter((card) => card.parentId === parent.id && placingOf(card) === "finalist");
  const lines = finalists.map((card) => {
    const notes = [card.key, card.profile, holdingFlags(card).length > 0 && trustNote(card)].filter(Boolean);
    return `muster approve ${card.id}    # ${oneLine(notes.join(", "))}; read it first: muster diff ${card.id}`;
  });
  return [
    ...lines,
    `muster approve ${parent.id}    # takes the smallest change that has no flag`,
    `muster request-changes ${parent.id} "WHAT TO CHANGE"    # sends them all back`,
  ].join("\n");
}

/** Empty unless a runner-up among these could still take its winner's place. */
export function howToSwap(cards: CardView[], git: SwarmResult["git"]): string {
  const others = cards.filter((card) => placingOf(card) === "runner_up");
  const [only, another] = others;
  if (!only || !git || git.merged?.pushed === false) return "";
  const name = another ? "CARD" : only.id;
  return `A runner-up can be read with \`muster diff ${name}\`, and swapped in with \`muster approve ${name}\` until the merge.`;
}

/** What an approval did, if it was one that picks a winner. `parent` is as it was just before. */
export function describeChoice(approved: CardDetail, parent: CardDetail): string {
  const wait = `\`muster wait ${parent.id}\` waits for it.`;
  if (approved.id === parent.id) return `The first of the ranking wins ${parent.key}. ${wait}`;
  const earlier = parent.children.find(({ role }) => role === "winner");
  const flags =
    approved.trust === "flagged" ? ` It is flagged: approve it again, once it is done, to accept that.` : "";
  if (!earlier || awaitsChoice(parent)) return `Chose ${approved.key} as the winner of ${parent.key}. ${wait}${flags}`;
  return `Swapped in ${approved.key} for ${earlier.key}. ${wait} \`muster approve ${earlier.id}\` swaps back.${flags}`;
}
