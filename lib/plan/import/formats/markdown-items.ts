import { refuseIfOver } from "../importer";

/*
 * A line at a time, and not through a CommonMark parser: those take seconds on a long list and recurse on a deep one,
 * and a task's text is wanted as it was written.
 */

export interface Heading {
  level: number;
  text: string;
  above?: Heading;
}

/** A list item with a box, and the lines that continue it. */
export interface Item {
  mark: string;
  lines: string[];
  indent: number;
  heading?: Heading;
  parent?: Item;
}

/** "[P]" is no box: a tasks.md explains that mark in a list of its own. */
export const BOX = /^([ \t\u00a0]*)(?:[-*+]|\d{1,9}[.)])[ \t\u00a0]+\[([^\]\nPp]?)\]\*?(?![(:[])(.*)$/m;
const HEADING = /^ {0,3}(#{1,6})[ \t]+(.*)$/;
const FENCE = /^\s*(`{3,}(?=[^`]*$)|~{3,})/;
const BULLET_OR_RULE = /^([-*+>|]|\d+[.)]|___)/;

export function scan(text: string): { headings: Heading[]; items: Item[]; hidden: number[]; prose: number[] } {
  const headings: Heading[] = [];
  const items: Item[] = [];
  /** The numbers of the lines with a box that are inside code or a comment. */
  const hidden: number[] = [];
  /** Those of the lines with words that belong to no item. */
  const prose: number[] = [];
  let open: Item | undefined;
  let closer: string | undefined;
  const lines = text.replace(/[\0\u00a0\u2028\u2029]/g, " ").split("\n");

  for (const [index, line] of lines.entries()) {
    const [words, indent, previous] = [line.trim(), indentOf(line), lines[index - 1]?.trim()];
    const box = BOX.exec(line);
    const heading = closer ? undefined : headingIn(line, open ? undefined : lines[index + 1]);
    if (box && closer) hidden.push(index + 1);
    // Text right below an item continues it, however it is indented.
    const continues = closer || !words || (previous && !heading && !box && !BULLET_OR_RULE.test(words));
    while (!continues && open && indent <= open.indent) open = open.parent;

    if (box && !closer) {
      open = { mark: box[2] ?? "", lines: [box[3]?.trim() ?? ""], indent, heading: headings.at(-1), parent: open };
      refuseIfOver(items.push(open), "tasks");
    } else if (heading && !open) {
      let above = headings.at(-1);
      while (above && above.level >= heading.level) above = above.above;
      headings.push({ ...heading, above });
    } else {
      if (!open && /[\p{L}\p{N}]/u.test(words)) prose.push(index + 1);
      open?.lines.push(line.slice(Math.min(line.length - line.trimStart().length, open.indent + 2)).trimEnd());
      closer = closerAfter(words, closer);
    }
  }
  return { headings, items, hidden, prose };
}

function headingIn(line: string, next = ""): Heading | undefined {
  const [, marks, text = ""] = HEADING.exec(line) ?? [];
  if (marks) return { level: marks.length, text: text.trim().replace(/ #+$/, "") };
  const isUnderlined = /^(={3,}|-{3,})$/.test(next.trimEnd()) && /^[\p{L}\p{N}]/u.test(line) && !/^\w+: /.test(line);
  return isUnderlined ? { level: next.startsWith("=") ? 1 : 2, text: line.trim() } : undefined;
}

/** What will end the code or the comment that is open after this line. */
function closerAfter(words: string, closer: string | undefined): string | undefined {
  if (closer) return (closer === "-->" ? words.includes(closer) : words.startsWith(closer)) ? undefined : closer;
  return words.startsWith("<!--") && !words.includes("-->") ? "-->" : FENCE.exec(words)?.[1];
}

function indentOf(line: string): number {
  return line.slice(0, line.length - line.trimStart().length).replaceAll("\t", "    ").length;
}
