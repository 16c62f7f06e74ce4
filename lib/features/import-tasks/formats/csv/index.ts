import { Refusal } from "../../../../board/refusal";
import { shorten } from "../../../../board/words";
import type { Importer, Reading, Task } from "../../importer";
import { Notices } from "../../notices";
import { priorityOf, secondsOf, UNKNOWN_PRIORITY, wholeOf, wordOf } from "../../values";
import { BOX } from "../markdown-items";
import { type Column, unitIn } from "./columns";
import { findHeader, type Header, rowsBelow } from "./rows";

const TOTAL = /^(grand |sub)?totals?:?$/i;
const NOTHING = /^(|[-–—]|none|n\/a|null)$/i;

type Cells = (column: Column) => string[];

export const csv: Importer = {
  name: "csv",
  label: "a CSV or TSV table",
  recognises({ text }) {
    const header = findHeader(text);
    // A line of a checklist's prose may look like a header, and a table's cell may hold a checklist.
    const box = BOX.exec(text);
    return (
      !!header &&
      (!box || (header.hasTasks && header.known > 1 && header.delimiter !== "|" && header.offset < box.index))
    );
  },

  read(file) {
    const header = findHeader(file.text);
    if (!header?.hasTasks) {
      const advice = 'Give it a header row with a column named "title", "name", "task" or "summary".';
      throw new Refusal("bad_input", `${file.name} has no column of titles. ${advice}`);
    }
    return readRows(rowsBelow(header, file), header);
  },
};

function readRows(rows: string[][], { names, columns, captions }: Header): Reading {
  const notices = new Notices();
  const unread = new Set<number>();
  const isRule = (row: string[]) => row.every((cell) => /^[-: ]*$/.test(cell));
  const isHeader = (row: string[]) => names.every((name, index) => name === row[index]);
  const read = rows
    .filter((row) => !isRule(row) && !isHeader(row))
    .map((row) => {
      const cells: Cells = (column) => row.filter((cell, index) => columns[index] === column && !NOTHING.test(cell));
      for (const [index, cell] of row.entries()) if (cell && !columns[index]) unread.add(index);
      const task = taskOf(cells, unitIn(names[columns.indexOf("estimate")] ?? ""), notices);
      if (row.slice(names.length).some(Boolean)) {
        notices.about(nameOf(task), "These rows have more cells than the header. Check that their text is in quotes");
      }
      return { task, cells, row };
    })
    .filter(({ task: { id, title, prompt }, row }) => {
      const isTask = (id || title || prompt) && !TOTAL.test(`${id ?? ""}${title}${prompt}`);
      if (!isTask)
        notices.about(`"${shorten(row.filter(Boolean).join(" "), 60)}"`, "These rows are not tasks, and were left out");
      return isTask;
    });
  for (const index of unread)
    notices.about(names[index] ? `"${names[index]}"` : `column ${index + 1}`, "These columns were not read");
  for (const caption of captions.slice(1))
    notices.about(`"${shorten(caption, 60)}"`, "Text above the header was not read");

  const tasks = read.map(({ task }) => task);
  const known = new Map(tasks.flatMap((task) => [task.title, task.id ?? ""].map((name) => [name.toLowerCase(), task])));
  for (const { task, cells } of read) {
    const named = (column: Column) => cells(column).flatMap((cell) => namesIn(cell, known));
    for (const name of named("after")) task.after.push(name);
    for (const name of named("before")) {
      const later = known.get(name.toLowerCase());
      later?.after.push(task);
      if (!later) notices.add(`${nameOf(task)} blocks ${name}, which is not in the file. That dependency was dropped.`);
    }
  }
  return { settings: { title: captions[0] }, phases: phasesOf(tasks), tasks, warnings: notices.all() };
}

function taskOf(cells: Cells, unit: string | undefined, notices: Notices): Task {
  const [id, title = "", phase, assignee, status, parent, estimate, priority] = (
    ["id", "title", "phase", "assignee", "status", "parent", "estimate", "priority"] as const
  ).map((column) => plainly(column, cells(column)[0]));
  const task: Task = { id, title, prompt: cells("prompt").join("\n\n"), phase, assignee, status, parent, after: [] };
  const terms = {
    estimate: estimate === undefined ? undefined : estimateOf(estimate, unit),
    priority: priority === undefined ? undefined : (priorityOf(priority) ?? wholeOf(priority)),
  };
  const warn = (value: string, cause: string) => notices.about(`${nameOf(task)} ("${shorten(value, 30)}")`, cause);
  if (estimate && terms.estimate === undefined)
    warn(estimate, "These estimates are not plainly a time, such as 90m or 1.5h, and were left out");
  if (priority && terms.priority === undefined) warn(priority, UNKNOWN_PRIORITY);
  if (estimate && !unit && /^[\d.,]+$/.test(estimate)) {
    notices.add('Estimates with no unit were read as seconds. For hours, name the column "Estimate (h)".');
  }
  if (wholeOf(priority)) notices.add("Priorities that are numbers were kept as they are: higher goes first.");
  return { ...task, terms };
}

/** A spreadsheet takes ids and estimates for numbers, and writes them as it likes: 1.5E+00, or ２. */
function plainly(column: Column, cell: string | undefined): string | undefined {
  const narrow = cell?.normalize("NFKC") ?? "";
  if (column === "estimate" && cell) return /^[\d.]+e[-+]?\d+$/i.test(narrow) ? String(Number(narrow)) : narrow;
  return (column === "id" || column === "parent") && /^[\d.]+$/.test(narrow) ? narrow : cell;
}

function estimateOf(cell: string, unit = ""): number | undefined {
  // One and a half, or fifteen hundred?
  if (/^[1-9]\d{0,2}[.,]\d{3}(?!\d)/.test(cell)) return undefined;
  const written = cell.replace(/^(\d+):(\d\d)(?::(\d\d))?$/, (_, h, m, s = 0) => `${h}h ${m}m ${s}s`).replace(",", ".");
  return secondsOf(/^[\d.]+$/.test(written) ? written + unit : written);
}

/** A cell is one id or title if there is such a one, and otherwise a list. */
function namesIn(cell: string, known: Map<string, Task>): string[] {
  const isKnown = (name: string) => known.has(name.toLowerCase());
  const bare = (name: string) => {
    const number = name.normalize("NFKC").replace(/^#|\.0$/g, "");
    return [name, number, `${number}.0`].find(isKnown) ?? name;
  };
  const parts = isKnown(cell) ? [cell] : cell.split(/[,;|\n、，]/).map((part) => part.trim());
  return parts.filter(Boolean).flatMap((part) => {
    const words = part
      .split(/\s+/)
      .filter((word) => word !== "and" && word !== "&")
      .map(bare);
    return !isKnown(part) && words.some(isKnown) ? words : bare(part);
  });
}

/** Gives each phase one spelling. They are in the order in which they appear, unless all are numbered: a sheet may be sorted by any column. */
function phasesOf(tasks: Task[]): Reading["phases"] {
  const spellings = new Map<string, string>();
  for (const task of tasks) {
    const word = wordOf(task.phase);
    task.phase = spellings.get(word) ?? task.phase ?? "";
    spellings.set(word, task.phase);
  }
  const names = [...spellings.values()];
  const numberOf = (name: string) => (name ? Number(/^\p{L}{0,12} ?(\d+)/u.exec(name)?.[1]) : Number.MAX_VALUE);
  if (names.every((name) => numberOf(name) >= 0)) names.sort((a, b) => numberOf(a) - numberOf(b));
  return names.map((name) => ({ name }));
}

function nameOf({ id, title }: Task): string {
  return id ?? `"${shorten(title, 60)}"`;
}
