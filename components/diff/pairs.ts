import type { DiffLine, Hunk } from "./parse";

/** Lines that stand side by side: an unchanged one with itself, or a removed one with the one that replaces it. */
export type Pair = { before?: DiffLine; after?: DiffLine };

/** Past this many comparisons in one run of changes, lines are paired in their order. */
const MOST_COMPARISONS = 900;
const LEAST_LIKENESS = 0.5;
const COMPARED_CHARACTERS = 300;

const known = new WeakMap<Hunk, Pair[]>();

/** Remarks, such as that a newline is missing, are left out. */
export function pairsOf(hunk: Hunk): Pair[] {
  const pairs = known.get(hunk) ?? pairUp(hunk.lines);
  known.set(hunk, pairs);
  return pairs;
}

function pairUp(lines: DiffLine[]): Pair[] {
  const runs: Pair[][] = [];
  let [removed, added]: [DiffLine[], DiffLine[]] = [[], []];
  for (const line of lines) {
    if (line.kind === "removed") removed.push(line);
    if (line.kind === "added") added.push(line);
    if (line.kind !== "same") continue;
    runs.push(aligned(removed, added), [{ before: line, after: line }]);
    [removed, added] = [[], []];
  }
  return [...runs.flat(), ...aligned(removed, added)];
}

/** The two lines that are most alike are paired, and then those above them and those below. */
function aligned(removed: DiffLine[], added: DiffLine[]): Pair[] {
  const comparisons = removed.length * added.length;
  if (comparisons <= 1 || comparisons > MOST_COMPARISONS) return inOrder(removed, added);
  const addedWords = added.map(wordsOf);
  const likenesses = removed.map(wordsOf).map((old) => addedWords.map((fresh) => likeness(old, fresh)));

  function between(top: number, bottom: number, left: number, right: number): Pair[] {
    let best = { likeness: LEAST_LIKENESS, old: -1, fresh: -1 };
    for (let old = top; old < bottom; old++) {
      for (let fresh = left; fresh < right; fresh++) {
        const likeness = likenesses[old]?.[fresh] ?? 0;
        if (likeness > best.likeness) best = { likeness, old, fresh };
      }
    }
    const { old, fresh } = best;
    if (old < 0) return inOrder(removed.slice(top, bottom), added.slice(left, right));
    const pair = { before: removed[old], after: added[fresh] };
    return [...between(top, old, left, fresh), pair, ...between(old + 1, bottom, fresh + 1, right)];
  }
  return between(0, removed.length, 0, added.length);
}

function inOrder(removed: DiffLine[], added: DiffLine[]): Pair[] {
  const length = Math.max(removed.length, added.length);
  return Array.from({ length }, (_, place) => ({ before: removed[place], after: added[place] }));
}

function wordsOf({ text }: DiffLine): Set<string> {
  return new Set(text.slice(0, COMPARED_CHARACTERS).match(/[\p{L}\p{N}_]+/gu));
}

/** Dice's coefficient. Adding one to the divisor lets a long match outrank a short one. */
function likeness(one: Set<string>, other: Set<string>): number {
  let shared = 0;
  for (const word of one) if (other.has(word)) shared++;
  return (2 * shared) / (one.size + other.size + 1);
}
