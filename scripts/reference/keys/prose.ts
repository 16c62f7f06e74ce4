import { code, table } from "../markdown";

/** Markdown that is written indented in the source. The indentation is taken off, and its tables are aligned. */
export function prose(pieces: TemplateStringsArray, ...values: (string | number)[]): string {
  const indent = /^\n */.exec(pieces[0] ?? "")?.[0] ?? "\n";
  const text = String.raw({ raw: pieces.map((piece) => piece.replaceAll(indent, "\n")) }, ...values);
  return text.trim().replace(/^\|.*(\n\|.*)+/gm, aligned);
}

/** As in: `a`, `b` and `c`. */
export function names(items: readonly string[], joiner: "and" | "or" = "and"): string {
  const type = joiner === "and" ? "conjunction" : "disjunction";
  return new Intl.ListFormat("en-GB", { type }).format(items.map(code));
}

function aligned(written: string): string {
  const [header = [], ...rows] = written
    .split("\n")
    .filter((line) => !/^[-| ]+$/.test(line))
    .map((line) =>
      line
        .split(/(?<!\\)\|/)
        .slice(1, -1)
        .map((cell) => cell.trim().replaceAll("\\|", "|")),
    );
  return table(header, rows);
}
