import { toString as textOf } from "mdast-util-to-string";
import { refuseIfOver } from "../importer";
import { blocksByLine } from "./markdown-blocks";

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
/** A quoted heading names no phase. Nor does front matter, or a "**Checkpoint**" that has a rule right below it. */
const NAMES_SECTION = /^(?:#|(?!\w+: )[\p{L}\p{N}])/u;

/** Items nest by their indentation alone, because people indent them less than CommonMark asks. */
export function scan(text: string): { headings: Heading[]; items: Item[]; hidden: number[]; prose: number[] } {
  const headings: Heading[] = [];
  const items: Item[] = [];
  /** The numbers of the lines with a box that are inside code or a comment. */
  const hidden: number[] = [];
  /** Those of the lines with words that belong to no item. */
  const prose: number[] = [];
  let open: Item | undefined;
  const lines = text.replace(/[\0\u00a0\u2028\u2029]/g, " ").split("\n");
  refuseIfOver(lines.filter((line) => BOX.test(line)).length, "tasks");
  const blocks = blocksByLine(lines);

  for (const [index, line] of lines.entries()) {
    const [words, indent, block] = [line.trim(), indentOf(line), blocks[index]];
    const box = BOX.exec(line);
    const isVerbatim = block?.node.type === "code" || block?.node.type === "html";
    const isTask = box && !isVerbatim;
    if (box && isVerbatim) hidden.push(index + 1);
    // Code right below an item continues it, however it is indented, as a paragraph's later lines do.
    const goesOn = block && (index > block.first || (isVerbatim && lines[index - 1]?.trim()));
    const continues = !isTask && (!words || goesOn);
    while (!continues && open && indent <= open.indent) open = open.parent;

    if (isTask) {
      open = { mark: box[2] ?? "", lines: [box[3]?.trim() ?? ""], indent, heading: headings.at(-1), parent: open };
      items.push(open);
    } else if (block?.node.type === "heading" && index === block.first && !open && NAMES_SECTION.test(words)) {
      const heading = { level: block.node.depth, text: textOf(block.node).replaceAll("\n", " ") };
      let above = headings.at(-1);
      while (above && above.level >= heading.level) above = above.above;
      headings.push({ ...heading, above });
    } else {
      if (!open && /[\p{L}\p{N}]/u.test(words)) prose.push(index + 1);
      open?.lines.push(line.slice(Math.min(line.length - line.trimStart().length, open.indent + 2)).trimEnd());
    }
  }
  return { headings, items, hidden, prose };
}

function indentOf(line: string): number {
  return line.slice(0, line.length - line.trimStart().length).replaceAll("\t", "    ").length;
}
