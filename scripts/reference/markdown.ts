/** A piece of a page. One that is missing or empty is left out, so a caller can write `text && heading(2, text)`. */
export type Block = string | false | undefined | Block[];

/** Joins pieces with a blank line between them. */
export function blocks(...pieces: Block[]): string {
  return pieces
    .map((piece) => (Array.isArray(piece) ? blocks(...piece) : piece))
    .filter(Boolean)
    .join("\n\n");
}

export const heading = (level: number, text: string): string => `${"#".repeat(level)} ${text}`;

export const code = (text: string): string => `\`${text}\``;

/** As in: `a`, `b` and `c`. */
export function codeList(items: readonly string[], joiner: "and" | "or" = "and"): string {
  const type = joiner === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat("en-GB", { type }).format(items.map(code));
}

export const fenced = (language: string, text: string): string => `\`\`\`${language}\n${text}\n\`\`\``;

export const list = (items: string[]): string => items.map((item) => `- ${item}`).join("\n");

/** A link to a heading, on this page unless another is named. */
export const linkTo = (title: string, text = title, file = ""): string => `[${text}](${file}#${anchorOf(title)})`;

/** The anchor that GitHub gives a heading. */
export function anchorOf(title: string): string {
  return title
    .toLowerCase()
    .replace(/[^\p{L}\p{N} _-]/gu, "")
    .replaceAll(" ", "-");
}

/** A table with no rows is left out, and so is a column with nothing in it. */
export function table(header: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const kept = header.flatMap((_, column) => (rows.some((row) => row[column]) ? [column] : []));
  const cells = [header, ...rows].map((row) => kept.map((column) => cell(row[column] ?? "")));
  // The last column holds sentences. Padding it would make one longer sentence change every line of the table.
  const widths = kept.map((_, at) =>
    at === kept.length - 1 ? 0 : Math.max(...cells.map((row) => row[at]?.length ?? 0)),
  );
  cells.splice(
    1,
    0,
    widths.map((width) => "-".repeat(Math.max(width, 3))),
  );
  return cells.map((row) => `| ${row.map((text, at) => text.padEnd(widths[at] ?? 0)).join(" | ")} |`).join("\n");
}

const cell = (text: string): string => text.replaceAll("|", "\\|").replace(/\s*\n\s*/g, " ");
