import { CsvError, parse } from "csv-parse/sync";
import { SIZES } from "../../../../board/limits";
import { refuseInput } from "../../../../board/refusal";
import { type ImportFile, refuseIfOver } from "../../importer";
import { textOf } from "../../values";
import { columnsOf } from "./columns";

const DELIMITERS = [",", ";", "\t", "|"];
const LINES_SEARCHED = 30;
const LONGEST_HEADER = 20_000;
const LENIENT = { relax_column_count: true, relax_quotes: true, skip_records_with_empty_values: true } as const;

export type Header = NonNullable<ReturnType<typeof findHeader>>;

/** Of the opening lines, split in each way, the first that names the most columns. */
export function findHeader(text: string) {
  const lines = text.split("\n", LINES_SEARCHED);
  const candidates = lines.flatMap((line, index) =>
    DELIMITERS.flatMap((delimiter) => {
      const names = line.length > LONGEST_HEADER ? [] : cellsOf(line, delimiter);
      const columns = columnsOf(names);
      const hasTasks = columns.includes("title") || (columns.includes("prompt") && columns.includes("id"));
      const known = columns.filter(Boolean).length;
      if (!hasTasks && known < 2) return [];
      const above = lines.slice(0, index);
      const offset = above.reduce((total, each) => total + each.length + 1, 0);
      const captions = above.flatMap((each) => cellsOf(each, delimiter)).filter((cell) => cell && !/^sep=/.test(cell));
      return { names, columns, delimiter, line: index + 1, offset, captions, known, hasTasks };
    }),
  );
  const spread = ({ line, names }: (typeof candidates)[number]) => names.length - line * LONGEST_HEADER;
  return candidates.sort((a, b) => b.known - a.known || spread(b) - spread(a))[0];
}

function cellsOf(line: string, delimiter: string): string[] {
  return (parse(line, { ...LENIENT, delimiter, skip_records_with_error: true })[0] ?? []).map(textOf);
}

export function rowsBelow({ delimiter, offset }: Header, { text, name }: ImportFile): string[][] {
  try {
    const options = { ...LENIENT, delimiter, ltrim: delimiter !== "\t", skip_empty_lines: true };
    // Without the header, since the parser is many times slower on rows that are not as long as its first.
    const end = text.indexOf("\n", offset);
    const rows = parse(end < 0 ? "" : text.slice(end), { ...options, to: SIZES.cardsPerSwarm + 1 });
    refuseIfOver(rows.length, "tasks");
    // A spreadsheet is kept from running a cell by an apostrophe before it, which is no part of the text.
    return rows.map((row) => row.map((cell) => textOf(cell).replace(/^'(?=[-=+@])/, "")));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const place = `It is in row ${Number(error.records) + 2}, counting the header as 1`;
    refuseInput(`${name} has a quotation mark that is not closed. ${place}. Close it, or double it.`);
  }
}
