import prettyMs from "pretty-ms";

/*
 * The form of a long description, which is shown in a terminal, in HTML and in Markdown. Backticks are its only markup.
 * The web app imports no long description, so they add nothing to its first load.
 */

export interface Terms {
  header: [string, string];
  rows: [term: string, text: string][];
}

/** A paragraph, a list or a table. */
export type Passage = string | string[] | Terms;

export function terms(term: string, text: string, rows: Record<string, string>): Terms {
  return { header: [term, text], rows: Object.entries(rows) };
}

/** A table whose terms are names in code. */
export function names(term: string, text: string, rows: Record<string, string>): Terms {
  return { header: [term, text], rows: Object.entries(rows).map(([name, meaning]) => [`\`${name}\``, meaning]) };
}

export const seconds = (amount: number): string => milliseconds(amount * 1000);
export const milliseconds = (amount: number): string => prettyMs(amount, { verbose: true });
export const figure = (amount: number): string => amount.toLocaleString("en");
export const percent = (share: number): string => `${Math.round(share * 100)}%`;

/** A size that is no whole number of kilobytes is given in bytes, so that the figure is always exact. */
export function bytes(amount: number): string {
  const units = ["bytes", "KB", "MB", "GB"];
  const power = units.findLastIndex((_, place) => amount % 1024 ** place === 0);
  return `${figure(amount / 1024 ** power)} ${units[power]}`;
}

export function inMarkdown(passages: Passage[]): string {
  const row = (cells: string[]) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return passages
    .map((passage) => {
      if (typeof passage === "string") return passage;
      if (Array.isArray(passage)) return passage.map((item) => `- ${item}`).join("\n");
      return [passage.header, ["---", "---"], ...passage.rows].map(row).join("\n");
    })
    .join("\n\n");
}

/** Points to a heading of another page of the reference, which ships with Muster. The reference makes a link of it. */
export const see = (page: string, heading: string): string => `See "${heading}" in docs/reference/${page}.md.`;
