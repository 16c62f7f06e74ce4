import { distance } from "fastest-levenshtein";

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "a", "a and b", "a, b, c and 4 more". */
export function list(names: string[], most = 3): string {
  const shown = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return shown.length < 2 ? shown.join("") : `${shown.slice(0, -1).join(", ")} and ${shown.at(-1)}`;
}

export function inBytes(bytes: number): string {
  return bytes >= 2 ** 30 ? `${(bytes / 2 ** 30).toFixed(1)} GiB` : `${Math.ceil(bytes / 2 ** 20)} MiB`;
}

/** "$0.00", "$0.0123", "$1,234.50". Under a dollar it keeps fractions of a cent, which is what a request costs. */
export function inDollars(usd: number): string {
  if (usd > 0 && usd < 0.0001) return "under $0.0001";
  return `$${usd.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: usd < 1 ? 4 : 2 })}`;
}

export function shorten(text: string, most: number): string {
  // The cut may fall between the two halves of an emoji.
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

export function capitalize(text: string): string {
  return text.replace(/^./, (first) => first.toUpperCase());
}

export function firstLine(text: string): string {
  return text.trimStart().split("\n", 1)[0]?.trimEnd() ?? "";
}

export function closest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const apart = distance(typed, candidate.toLowerCase());
    if (apart < bestDistance && apart < typed.length) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

/** `No profile "reseacher". Did you mean "researcher"?`, or the valid names when none is close. */
export function noSuch(noun: string, name: string, candidates: (string | { name: string })[], otherwise = ""): string {
  const known = candidates.map((each) => (typeof each === "string" ? each : each.name));
  const guess = closest(name, known);
  const choices = known.length ? `Choose from ${list(known, 20)}.` : "";
  const advice = guess ? `Did you mean "${guess}"?` : `${choices} ${otherwise}`.trim();
  return `No ${noun} "${shorten(name, 80)}". ${advice}`.trim();
}

/** For a command that a person is to paste. */
export function shellWord(word: string): string {
  return /^[\w.-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** Each line with its line break. A regular expression would run out of stack on a line of many megabytes. */
export function wholeLines(text: string): string[] {
  const lines = text.split("\n");
  const last = lines.pop();
  return [...lines.map((line) => `${line}\n`), ...(last ? [last] : [])];
}
