import { CsvError, parse } from "csv-parse/sync";
import { SIZES } from "../../../../board/limits";
import { refuseInput } from "../../../../board/refusal";
import { type ImportFile, refuseIfOver } from "../../importer";
import { textOf } from "../../values";

const LENIENT = { relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true } as const;

export function cellsOf(line: string, delimiter: string): string[] {
  return (parse(line, { ...LENIENT, delimiter, skip_records_with_error: true })[0] ?? []).map(textOf);
}

export function rowsBelow(
  { delimiter, end }: { delimiter: string; end: number },
  { text, name }: ImportFile,
): string[][] {
  try {
    const options = { ...LENIENT, delimiter, ltrim: delimiter !== "\t", skip_empty_lines: true };
    // Without the header, since the parser is many times slower on rows that are not as long as its first.
    const rows = parse(text.slice(end), { ...options, to: SIZES.cardsPerSwarm + 1 });
    refuseIfOver(rows.length, "tasks");
    // A spreadsheet is kept from running a cell by an apostrophe before it, which is no part of the text.
    return rows.map((row) => row.map((cell) => textOf(cell).replace(/^'(?=[-=+@])/, "")));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const place = `It is in row ${Number(error.records) + 2}, counting the header as 1`;
    refuseInput(`${name} has a quotation mark that is not closed. ${place}. Close it, or double it.`);
  }
}
