import { diffWordsWithSpace } from "diff";
import type { DiffLine } from "./parse";
import type { Token } from "./syntax/tokens";

/** A stretch of a line that has changed or has not, in its colours. */
interface Piece {
  changed: boolean;
  tokens: Token[];
}

type Stretch = { length: number; changed: boolean };

const LONGEST_COMPARED = 1000;
const MOST_EDITS = 100;
/** Where two lines share less than this, marking the changed words says no more than the lines' own colours. */
const LEAST_SHARED = 0.4;

/** Tokens that do not spell the line are ignored, so that a highlighter can never change what the reviewer reads. */
export function piecesOf(line: DiffLine, counterpart?: DiffLine, tokens?: Token[]): Piece[] {
  const all = tokens?.map(({ text }) => text).join("") === line.text ? tokens : [{ text: line.text }];
  const stretches = (counterpart && stretchesOf(line, counterpart)) ?? [{ length: line.text.length, changed: false }];
  let end = 0;
  return stretches.map(({ length, changed }) => {
    end += length;
    return { changed, tokens: sliced(all, end - length, end) };
  });
}

function stretchesOf(line: DiffLine, counterpart: DiffLine): Stretch[] | undefined {
  const [old, fresh] = line.kind === "added" ? [counterpart.text, line.text] : [line.text, counterpart.text];
  if (Math.max(old.length, fresh.length) > LONGEST_COMPARED) return undefined;
  const parts = diffWordsWithSpace(old, fresh, { maxEditLength: MOST_EDITS });
  if (!parts) return undefined;
  const shared = parts.map(({ added, removed, value }) => (added || removed ? "" : value)).join("");
  if (2 * inkOf(shared) < LEAST_SHARED * inkOf(old + fresh)) return undefined;

  const own = parts.filter(({ added, removed }) => !(line.kind === "added" ? removed : added));
  const isChanged = (place: number) => Boolean(own[place]?.added || own[place]?.removed);
  const stretches: Stretch[] = [];
  for (const [place, { value }] of own.entries()) {
    // A space between two changed words is marked with them, so that they read as one change.
    const changed = isChanged(place) || (value.trim() === "" && isChanged(place - 1) && isChanged(place + 1));
    const last = stretches.at(-1);
    if (last?.changed === changed) last.length += value.length;
    else stretches.push({ length: value.length, changed });
  }
  return stretches;
}

function inkOf(text: string): number {
  return text.replace(/\s/g, "").length;
}

function sliced(tokens: Token[], from: number, to: number): Token[] {
  let end = 0;
  return tokens.flatMap((token) => {
    const start = end;
    end += token.text.length;
    return end > from && start < to ? { ...token, text: token.text.slice(Math.max(0, from - start), to - start) } : [];
  });
}
