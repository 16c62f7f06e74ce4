import { linesBefore, linesOf } from "../context";
import type { ChangedFile, Side } from "../parse";
import { sideOf } from "../parse";

/** Lines that are coloured together. */
interface Passage {
  side: Side;
  first: number;
  text: string;
}

/** Of one version of a file. */
const MOST_CHARACTERS = 1_000_000;

/**
 * Both versions of a file whole, since only that tells whether a hunk begins inside a comment or a string. Without the
 * file's text, or if that is too long, each hunk by itself.
 */
export function passagesOf({ hunks = [], truncated }: ChangedFile, text?: string): Passage[] {
  if (text !== undefined && text.length <= MOST_CHARACTERS && !truncated) {
    const after = linesOf(text);
    return [
      { side: "before", first: 1, text: linesBefore(hunks, after).join("\n") },
      { side: "after", first: 1, text },
    ];
  }
  return (["before", "after"] as const).flatMap((side) => {
    const passages = hunks.map((hunk) => ({ side, first: hunk.start[side], text: sideOf(hunk, side).join("\n") }));
    return passages.reduce((sum, passage) => sum + passage.text.length, 0) <= MOST_CHARACTERS ? passages : [];
  });
}
