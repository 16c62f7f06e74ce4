import { groupBy } from "../../../../board/lists";
import { refuseInput } from "../../../../board/refusal";
import { hasTasks, rolesOf } from "./columns";
import { isOnlyAName } from "./names";
import { cellsOf } from "./rows";

const DELIMITERS = [",", ";", "\t", "|"];
export const LINES_SEARCHED = 30;
const LONGEST_HEADER = 20_000;

export interface Header {
  names: string[];
  delimiter: string;
  /** From 1. It is 0 in a table that has no header. */
  line: number;
  /** Where in the text the rows begin. */
  end: number;
  captions: string[];
  /** How many of its names are known. */
  known: number;
  /** What tells that this is a table: names that are known, rows that are alike, or nothing. */
  sign: "names" | "shape" | undefined;
}

/** One of the opening lines, split in one way. */
interface Split {
  cells: string[];
  delimiter: string;
  line: number;
  filled: number;
  /** The number of its last cell that is not empty. A spreadsheet pads a caption to the width of the table. */
  extent: number;
}

/** The line that is `chosen`, or else the one that names the most columns, or else the first row of the table. */
export function findHeader(text: string, chosen?: number): Header {
  const lines = text.split("\n", Math.max(LINES_SEARCHED, chosen ?? 0));
  if (chosen && chosen > lines.length) refuseInput(`There is no line ${chosen}. Name the line of the header.`);
  const splits = lines.flatMap((line, index) => DELIMITERS.map((delimiter) => split(line, delimiter, index + 1)));
  const rows = commonestShape(splits);
  const onLine = splits.filter(({ line }) => line === chosen).sort((a, b) => b.cells.length - a.cells.length);
  const named = chosen === undefined ? bestNamed(splits) : undefined;
  const { cells, delimiter, line: found } = onLine[0] ?? named ?? firstRow(rows, splits);
  const isData = chosen === undefined && isLikeRowsBelow({ cells, delimiter, line: found }, splits);
  const line = chosen ?? (isData && found === 1 ? 0 : found);
  const above = lines.slice(0, line);
  const written = new Set(splits.filter(({ filled }) => filled > 0).map((each) => each.line)).size;
  const isEven = rows.filter(({ filled }) => filled > 1).length * 2 > Math.max(written, 2);
  return {
    names: line === 0 ? cells.map(() => "") : cells,
    delimiter,
    line,
    end: above.reduce((total, each) => total + each.length + 1, 0),
    captions: above
      .slice(0, -1)
      .flatMap((each) => cellsOf(each, delimiter))
      .filter((cell) => cell && !/^sep=/.test(cell)),
    known: line === 0 ? 0 : knownIn(cells),
    sign: named ? "names" : isEven && !/^\s*[{[<]/.test(text) ? "shape" : undefined,
  };
}

function split(text: string, delimiter: string, line: number): Split {
  const cells = text.length > LONGEST_HEADER ? [] : cellsOf(text, delimiter);
  return { cells, delimiter, line, filled: cells.filter(Boolean).length, extent: cells.findLastIndex(Boolean) + 1 };
}

function bestNamed(splits: Split[]): Split | undefined {
  return splits
    .map((each) => ({ ...each, known: knownIn(each.cells) }))
    .filter((each) => (each.known > 1 || hasTasks(rolesOf(each.cells))) && !isTaskRow(each, splits))
    .sort((a, b) => b.known - a.known || a.line - b.line || b.cells.length - a.cells.length)[0];
}

/** A row may hold "Task" and "Done". It takes more than that to be the header, below a line that is as wide. */
function isTaskRow({ cells, line, filled, extent }: Split, splits: Split[]): boolean {
  const names = cells.filter(isOnlyAName).length;
  if (names > 1 || (names === 1 && knownIn(cells) === filled)) return false;
  return splits.some((above) => above.line < line && above.filled > 1 && above.extent >= extent);
}

/** In a table with no header, the first row has a key such as K-1 above K-2, or its "Task" keeps coming again below. */
function isLikeRowsBelow({ cells, delimiter, line }: Pick<Split, "cells" | "delimiter" | "line">, splits: Split[]) {
  const below = splits.filter((each) => each.delimiter === delimiter && each.line > line && each.filled > 1);
  const prefixOf = (cell = "") => /^(\p{L}+-)\d+$/u.exec(cell)?.[1];
  const others = below.filter((each) => each.cells.join() !== cells.join());
  const title = rolesOf(cells).indexOf("title");
  const hasKey = cells.some(
    (cell, at) => prefixOf(cell) && others.some((each) => prefixOf(each.cells[at]) === prefixOf(cell)),
  );
  return hasKey || (title >= 0 && others.filter((each) => each.cells[title] === cells[title]).length > 1);
}

/** The most lines that one delimiter splits into the same number of cells. */
function commonestShape(splits: Split[]): Split[] {
  const wide = splits.filter(({ cells, filled }) => cells.length > 1 && filled > 0);
  const shapes = [...groupBy(wide, ({ cells, delimiter }) => `${delimiter}${cells.length}`).values()];
  const widthOf = (shape: Split[]) => shape[0]?.cells.length ?? 0;
  return shapes.sort((a, b) => b.length * widthOf(b) - a.length * widthOf(a))[0] ?? [];
}

/** The first line that reaches as far as most rows do. With no rows of several cells, the table has one column. */
function firstRow(rows: Split[], splits: Split[]): Split {
  const usual = rows.map(({ extent }) => extent).sort((a, b) => a - b)[Math.floor(rows.length / 2)] ?? 1;
  const delimiter = rows[0]?.delimiter ?? ",";
  const reaching = splits.filter((each) => each.delimiter === delimiter && each.extent >= usual);
  // A line of headings for groups of columns reaches as far, and is mostly empty.
  return reaching.find(({ filled }) => filled * 2 > usual) ?? reaching[0] ?? split("", delimiter, 1);
}

function knownIn(cells: string[]): number {
  return rolesOf(cells).filter((role) => role !== "none").length;
}
