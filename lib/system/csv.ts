import { stringify } from "csv-stringify/sync";

/** A table that is safe to open in a spreadsheet: no cell is a formula, and the mark tells Excel that it is UTF-8. */
export function csvOf(rows: object[], columns: string[]): string {
  return stringify(rows, {
    header: true,
    columns,
    bom: true,
    record_delimiter: "windows",
    escape_formulas: true,
    // A spreadsheet also ends a row at a lone CR or LF and, in some locales, a cell at a semicolon or a tab.
    quoted_match: /[\r\n;\t]/,
    cast: { boolean: String },
  });
}
