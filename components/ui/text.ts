import stripAnsi from "strip-ansi";

const MARKDOWN_BLOCK = /^(#{1,6} |```|[-*] \S|\| ?:?-{3})/m;
const MARKDOWN_SPAN = /\*\*[^*\n]+\*\*|`[^`\n]+`|\]\(\w+:/;

/** Past this, parsing would hold up the page. */
const MOST_MARKDOWN_CHARACTERS = 50_000;

export function looksLikeMarkdown(text: string): boolean {
  return text.length <= MOST_MARKDOWN_CHARACTERS && (MARKDOWN_BLOCK.test(text) || MARKDOWN_SPAN.test(text));
}

/** What a terminal would leave on screen: no colour codes, and only the last state of a line that redraws itself. */
export function printable(output: string): string {
  const lines = stripAnsi(output).split(/\r*\n/);
  return lines.map((line) => line.split("\r").findLast(Boolean) ?? "").join("\n");
}

export function openingSentence(text: string): string {
  return openingLine(text).split(/(?<=(?:\p{L}{2}|\))[.!?])\s+(?=\p{Lu})/u, 1)[0] ?? "";
}

/** The first line that says something, without its Markdown marks. One that ends in a colon brings the next along. */
export function openingLine(text: string): string {
  const lines = printable(text.slice(0, 1000))
    .split("\n")
    .filter((line) => line.trim() && !line.startsWith("```"));
  const [first = lines[0] ?? "", second = ""] = lines.filter((line) => !/^#{1,6} /.test(line));
  return (first.endsWith(":") ? [first, second] : [first]).map(withoutMarks).join(" ");
}

function withoutMarks(line: string): string {
  return line.replace(/^\s*(#{1,6}|[-*>]) |\*\*|`/g, "").replace(/!?\[([^\]]*)\]\([^)]*\)/g, "$1");
}

/** "maxTurns" and "max_turns" both become "Max turns". */
export function humanize(name: string): string {
  const words = name.replace(/(?<=[a-z])[A-Z](?=[a-z])/g, (capital) => ` ${capital.toLowerCase()}`);
  return /^\w+$/.test(name) ? words.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase()) : name;
}

/** Whether every word of a search is somewhere in the texts. */
export function matcher(search: string): (...texts: (string | null | undefined)[]) => boolean {
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  return (...texts) => words.every((word) => texts.some((text) => text?.toLowerCase().includes(word)));
}

/** Spells out the characters that could hide or reorder a part of the text. */
export function withNothingHidden(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);
}

export function formatBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 1024 ** 2 ? `${Math.round(bytes / 1024)} KB` : `${(bytes / 1024 ** 2).toFixed(1)} MB`;
}
