import { type Document, isMap, isPair, isScalar, type Pair, type Scalar, type YAMLMap } from "yaml";
import { spelling } from "./check";
import { COMMAND_KEYS, lossIn, PROSE_KEYS } from "./lost-text";
import { itemsOf, walk } from "./walk";

export interface Typo {
  offset: number;
  message: string;
}

/** The parser takes these for text, and complains lines later, about something else, or not at all. */
const STRAYS = [
  {
    pattern: /^[ -]*(?:\w[\w-]*:)?\u00a0/gm,
    message: "This line has a no-break space, as text copied from a web page may. Replace each with a plain space.",
  },
  {
    pattern: /^[ \t]*\/\//gm,
    message: 'A comment starts with "#", unless all the rest is valid JSON. Change this "//".',
  },
];

/** Under these keys, 500.000 is more likely half a million than five hundred. */
const COUNT_KEYS = /^(tokens|context|max.?output|\w+per.?minute)$/i;

/** Finds what looks like punctuation and is none. It works on a document that has errors, and explains them. */
export function findStray(document: Document, text: string): Typo | undefined {
  const strays = STRAYS.flatMap(({ pattern, message }) =>
    Array.from(text.matchAll(pattern), ({ index }) => ({ offset: index, message })),
  ).sort((a, b) => a.offset - b.offset);
  if (strays.length === 0) return undefined;
  let next = 0;
  // Quoted and block text may contain anything. The first stray outside them is enough, since one fix mends them all.
  walk(document, (node) => {
    if (!isScalar(node) || node.type === "PLAIN" || !node.range) return;
    while (isWithin(strays[next], node.range[0], node.range[1])) next++;
  });
  return strays[next];
}

function isWithin(typo: Typo | undefined, start: number, end: number): boolean {
  return typo !== undefined && typo.offset > start && typo.offset < end;
}

/** Finds what the parser lets through, although it would not mean what its writer meant. */
export function findTypos(document: Document, text: string): Typo[] {
  const typos: Typo[] = [];
  const note = ({ range }: Scalar, message: string) => typos.push({ offset: range?.[0] ?? 0, message });
  walk(document, (node, path) => {
    if (isMap(node)) checkKeys(node, note);
    else if (isPair(node)) checkCount(node, note);
    else if (isScalar(node)) {
      const loss = lossIn(node, path, text);
      if (loss) note(node, loss);
    }
  });
  return typos.sort((a, b) => a.offset - b.offset);
}

type Note = (scalar: Scalar, message: string) => void;

/** The parser's own search for repeated keys compares each with every other. */
function checkKeys(map: YAMLMap, note: Note): void {
  const seen = new Set<string>();
  let before: Pair | undefined;
  for (const pair of itemsOf(map)) {
    const { key, value } = pair;
    if (isScalar(key) && typeof key.value !== "symbol") {
      if (seen.has(String(key.value))) note(key, "This key is already set above. Remove one of the two.");
      seen.add(String(key.value));
      if (map.flow && value === null && isWords(before)) {
        note(key, "Between { and }, a comma ends a value. Put quotes around a value that has one.");
      }
    }
    before = pair;
  }
}

function checkCount({ key, value }: Pair, note: Note): void {
  if (!isScalar(key) || !isScalar(value) || !/^[1-9]\d{0,2}\.\d{3}$/.test(value.source ?? "")) return;
  if (COUNT_KEYS.test(String(key))) {
    note(value, `The point in ${value.source} could mark thousands or decimals. Write the number without it.`);
  }
}

/** A sentence or a command, written with no quotes around it. */
function isWords(pair: Pair | undefined): pair is Pair & { value: Scalar } {
  if (!pair || !isScalar(pair.key) || !isScalar(pair.value) || pair.value.type !== "PLAIN") return false;
  const key = spelling(String(pair.key.value));
  return PROSE_KEYS.has(key) || COMMAND_KEYS.has(key);
}
