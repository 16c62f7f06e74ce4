import { refuseIfOver } from "../importer";

const ID = String.raw`(?:[A-Z]{1,10}-?\d{1,9}[a-z]?|\d{1,9})(?:\.\d{1,9}){0,5}\b`;
const DASH = String.raw` ?(?:[-–—]|\.\.\.?|to|through) ?`;
const SPAN = new RegExp(`(${ID})(?:${DASH}(${ID}))?`, "g");
const IDS = new RegExp(`^(?:[Tt]asks? )?#?${ID}(?:(?:${DASH}|,? (?:and|&|\\+) |[,/] ?)#?${ID}){0,500}`);

/** "After" and "requires" are everyday words, so they count only at the start of a bracket. */
const OPENING =
  /(?<!not |n't |longer |never )\b(?:depends? on|depends(?=:)|blocked by):? |\((?:after|requires|needs):? /gi;

/** The ids, or the title, that a task's text says it waits for. */
export function dependenciesIn(text: string): string[] {
  const plain = text.replace(/[*`]/g, "").replace(/\s+/g, " ");
  const named: string[] = [];
  for (const { 0: opening, index } of plain.matchAll(OPENING)) {
    const rest = plain.slice(index + opening.length);
    const ids = IDS.exec(rest)?.[0];
    for (const [, first = "", last] of ids?.matchAll(SPAN) ?? []) {
      for (const id of span(first, last)) refuseIfOver(named.push(id), "dependencies");
    }
    const title = !ids && plain[index - 1] === "(" && /^["“]?([^)"”]{1,200})["”]?\)/.exec(rest)?.[1];
    if (title) named.push(title);
  }
  return named;
}

/** T002–T004 is T002, T003 and T004. */
function span(first: string, last: string | undefined): string[] {
  if (last === undefined) return [first];
  const [from, to] = [first, last].map((id) => /^(.*?)(\d+)$/.exec(id));
  const [, prefix = "", digits = ""] = from ?? [];
  const length = Number(to?.[2]) - Number(digits) + 1;
  if (!from || !(length > 0) || (to?.[1] && to[1] !== prefix)) return [first, last];
  refuseIfOver(length, "dependencies");
  return Array.from({ length }, (_, step) => prefix + String(Number(digits) + step).padStart(digits.length, "0"));
}
