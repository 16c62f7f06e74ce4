import { oneLine, paint, type Style } from "./terminal";

interface Row {
  /** A symbol, which only a terminal is shown. */
  mark?: string;
  cells: string[];
}

interface Column {
  heading: string;
  style?: Style;
}

const out = process.stdout;
// Unicode's tables take 30 ms to load, which a script that reads the table from a pipe need not wait for.
const measures = out.isTTY ? await import("./columns") : undefined;
const GAP = "  ";
const NARROWEST = 12;

/** In a terminal, columns under headings that fit its width. In a pipe, whole cells between tabs, and no headings. */
export function table(columns: Column[], rows: Row[]): string {
  const plain = rows.map(({ cells }) => cells.map(oneLine));
  if (!measures) return plain.map((cells) => cells.join("\t")).join("\n");

  const { clip, pad, widest } = measures;
  const headings = columns.map(({ heading }) => heading);
  const widths = headings.map((heading, at) => widest([heading, ...plain.map((cells) => cells[at] ?? "")]));
  narrow(widths, (out.columns || 80) - GAP.length * columns.length);
  const line = (cells: string[], styleOf: (at: number) => Style | undefined) =>
    widths
      .map((width, at) => {
        const [text, style] = [clip(cells[at] ?? "", width), styleOf(at)];
        return pad(style ? paint(style, text, out) : text, width);
      })
      .join(GAP)
      .trimEnd();
  const body = plain.map((cells, index) => `${rows[index]?.mark ?? " "} ${line(cells, (at) => columns[at]?.style)}`);
  return [`  ${line(headings, () => "dim")}`, ...body].join("\n");
}

/** `none` is said in place of a table with no rows. */
export function plainTable(headings: string[], rows: string[][], none?: string): string {
  if (none && rows.length === 0) return none;
  return table(
    headings.map((heading) => ({ heading: heading.toUpperCase() })),
    rows.map((cells) => ({ cells })),
  );
}

/** Takes from the widest column until all fit. Ids are narrower than any column gets, so they stay whole. */
function narrow(widths: number[], room: number): void {
  for (const [at, width] of widths.entries()) widths[at] = Math.min(width, Math.max(room, NARROWEST));
  while (widths.reduce((sum, width) => sum + width) > room && Math.max(...widths) > NARROWEST) {
    const widest = Math.max(...widths);
    widths[widths.lastIndexOf(widest)] = widest - 1;
  }
}
