import stringWidth from "string-width";
import { shorten } from "../board/words";

/* A terminal gives two columns to most CJK characters and emoji, and none to an accent, so `length` misleads. */

/** No real character has more code units for each column. Cutting there first saves measuring megabytes. */
const MOST_UNITS = 16;
export const WIDEST_KEY = 24;

export function widest(texts: string[], most = Number.POSITIVE_INFINITY): number {
  return texts.reduce((width, text) => Math.max(width, Math.min(stringWidth(text), most)), 0);
}

/** The width of a column of cards' keys. One long key must not push the other columns off the screen. */
export function widthOfKeys(cards: { key: string }[]): number {
  const keys = cards.map(({ key }) => key);
  return widest(keys, WIDEST_KEY);
}

export function pad(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - stringWidth(text)));
}

/** Cuts between whole characters, and marks the cut. */
export function clip(text: string, width: number): string {
  const start = shorten(text, (width + 1) * MOST_UNITS);
  if (stringWidth(start) <= width) return start;
  let [kept, room] = ["", width - 1];
  for (const { segment } of new Intl.Segmenter().segment(start)) {
    room -= stringWidth(segment);
    if (room < 0) break;
    kept += segment;
  }
  return `${kept}…`;
}
