import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

/** A paragraph, a heading, a piece of code or the like, with the index of its first line. */
interface Block {
  node: Nodes;
  first: number;
}

/** The parser takes 15 KB for each line of a list, so a long file is given to it in pieces. */
const PIECE_LINES = 500;
/** A task's text is wanted as it was written, and a checklist that is indented as a whole is not code. */
const UNWANTED = [
  "attention",
  "codeIndented",
  "codeText",
  "definition",
  "labelEnd",
  "labelStartImage",
  "labelStartLink",
];
/** A tag such as <details> would hide the lines below it, and a line nested 100 deep costs the parser seconds. */
const READ_AS_TEXT = /^(?:\s*<(?!!--)|(?:[ \t>]|[-*+][ \t]|\d{1,9}[.)][ \t]){200})/;

/** Gives the block that each line is in. A blank line between blocks is in none. */
export function blocksByLine(lines: string[]): (Block | undefined)[] {
  const blocks: (Block | undefined)[] = Array(lines.length);
  // Pieces overlap by a line. If a block is under way there, its opening line goes ahead of the piece.
  for (let from = 0; from < lines.length; from += PIECE_LINES) {
    const opening = blocks[from]?.first ?? from;
    const piece = [(opening < from && lines[opening]) || "", ...lines.slice(from, from + PIECE_LINES + 1)];
    const text = piece.map((line) => `${line.replace(READ_AS_TEXT, "\\$&")}\n`).join("");
    for (const node of leavesOf(fromMarkdown(text, { extensions: [{ disable: { null: UNWANTED } }] }))) {
      const [start = 0, end = 0] = [node.position?.start.line, node.position?.end.line];
      const first = start === 1 ? opening : from + start - 2;
      blocks.fill({ node, first }, Math.max(first, from), from + end - 1);
    }
  }
  return blocks;
}

function leavesOf(node: Nodes): Nodes[] {
  const isContainer =
    node.type === "root" || node.type === "list" || node.type === "listItem" || node.type === "blockquote";
  return isContainer ? node.children.flatMap(leavesOf) : [node];
}
