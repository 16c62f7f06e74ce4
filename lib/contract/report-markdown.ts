import { outlineOf, type Section, timesOf } from "./report-outline";
import { amount } from "./report-words";
import type { Report } from "./reports";

/** What a host such as GitHub makes a link, a mention or a picture of, even if it is escaped. */
const LINKABLE = /@|:\/\/|www\.|#\d|:[\w+-]+:/i;
const MARKUP = /[\\`*_[\]<>|~&#]|\$(?!\d)/g;

/** A report to share. Nothing that an agent wrote can become markup, a link or a mention in it. */
export function reportMarkdown(report: Report): string {
  const blocks = [
    `# ${literal(report.swarm.title)}`,
    strong(report.outcome),
    timesOf(report),
    ...outlineOf(report).flatMap(blocksOf),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function blocksOf({ heading, columns, rows, omitted }: Section): string[] {
  const body = columns
    ? [columns, columns.map(() => "---"), ...rows.map((row) => row.map(cell))].map(line)
    : rows.map(item);
  return [`## ${heading}`, body.join("\n"), ...(omitted > 0 ? [`And ${amount(omitted)} more.`] : [])];
}

function line(cells: string[]): string {
  return `| ${cells.join(" | ")} |`;
}

/** The item starts with Muster's own words or with the name's asterisks, so the text cannot open a Markdown block. */
function item([name, text = ""]: string[]): string {
  return `- ${name ? `${strong(`${name}:`)} ` : ""}${literal(text)}`.trimEnd();
}

function strong(text: string): string {
  return `**${literal(text)}**`;
}

/** A table is cut at its bars before code is looked for, and parsers differ on a backslash that comes before one. */
function cell(text: string): string {
  return literal(text, (word) => code(word.replace(/\\(?=\|)/g, "\\ ").replaceAll("|", "\\|")));
}

function literal(text: string, quote = code): string {
  const words = text
    .replace(/[^\P{Cc}\s]|\p{Bidi_Control}/gu, "")
    .trim()
    .split(/\s+/);
  return words.map((word) => (LINKABLE.test(word) ? quote(word) : word.replace(MARKUP, "\\$&"))).join(" ");
}

function code(word: string): string {
  const longest = Math.max(0, ...(word.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, gap] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + gap + word + gap + fence;
}
