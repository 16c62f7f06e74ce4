import { refuseInput } from "../../../../board/refusal";
import type { ColumnRole } from "../../../../board/table-columns";
import { shorten } from "../../../../board/words";
import type { Importer, ImportFile, Reading, TableChoices, Task } from "../../importer";
import { Notices } from "../../notices";
import { inNumberedOrder } from "../../phase-order";
import { priorityOf, secondsOf, UNKNOWN_PRIORITY, wholeOf, wordOf } from "../../values";
import { BOX } from "../markdown-items";
import { hasTasks, listColumns, rolesOf } from "./columns";
import { type Cells, connect, nameOf } from "./dependencies";
import { findHeader, type Header, LINES_SEARCHED } from "./header";
import { unitIn } from "./names";
import { rowsBelow } from "./rows";

const TOTAL = /^(grand |sub)?totals?:?$/i;
const NOTHING = /^(|[-–—]|none|n\/a|null)$/i;
const SAMPLE_CHARACTERS = 80;

export const csv: Importer = {
  name: "csv",
  label: "a CSV or TSV table",
  details: [
    "Cells are separated by commas, semicolons, tabs or bars. Empty rows are skipped.",
    `Muster looks for the header in the first ${LINES_SEARCHED} lines. A line above the header is the title.`,
    "The columns are read by their names, or by the roles that you give them.",
  ],
  recognises({ name, text }) {
    const { sign, names, known, delimiter, end } = findHeader(text);
    const isNamedSo = /\.(csv|tsv)$/i.test(name) && text.trim() !== "";
    // A line of a checklist's prose may look like a header, and a table's cell may hold a checklist.
    const box = BOX.exec(text);
    if (!box) return sign !== undefined || isNamedSo;
    const isHeader = sign === "names" && hasTasks(rolesOf(names)) && known > 1 && delimiter !== "|";
    return (isHeader || (isNamedSo && names.length > 1)) && end <= box.index;
  },

  read(file, { headerLine, columns }) {
    const header = findHeader(file.text, headerLine);
    const roles = rolesOf(header.names, columns);
    if (!hasTasks(roles)) {
      refuseInput(
        `${file.name} has no column of titles that Muster knows by name. Say which it is, in the preview or with ` +
          `--column N=title. The columns are ${listColumns(header.names)}.`,
      );
    }
    return readRows(rowsBelow(header, file), header, roles);
  },
};

/** How a table's columns are read, even one that cannot be imported yet, so that a person can say otherwise. */
export function describeTable(file: ImportFile, { headerLine, columns }: TableChoices) {
  const header = findHeader(file.text, headerLine);
  const roles = rolesOf(header.names, columns);
  const rows = rowsBelow(header, file).filter((row) => !isRule(row));
  const sampleOf = (place: number) => shorten(rows.find((row) => row[place])?.[place] ?? "", SAMPLE_CHARACTERS);
  return {
    headerLine: header.line,
    hasTitles: hasTasks(roles),
    columns: roles.map((role, place) => ({ name: header.names[place] ?? "", sample: sampleOf(place), role })),
  };
}

function readRows(rows: string[][], { names, captions }: Header, roles: ColumnRole[]): Reading {
  const notices = new Notices();
  const unread = new Set<number>();
  const isHeader = (row: string[]) => names.every((name, index) => name === row[index]);
  const read = rows
    .filter((row) => !isRule(row) && !isHeader(row))
    .map((row) => {
      const cells: Cells = (role) => row.filter((cell, index) => roles[index] === role && !NOTHING.test(cell));
      for (const [index, cell] of row.entries()) if (cell && (roles[index] ?? "none") === "none") unread.add(index);
      const task = taskOf(cells, unitIn(names[roles.indexOf("estimate")] ?? ""), notices);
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

  connect(read, notices);
  const tasks = read.map(({ task }) => task);
  return { settings: { title: captions[0] }, phases: phasesOf(tasks), tasks, warnings: notices.all() };
}

function isRule(row: string[]): boolean {
  return row.every((cell) => /^[-: ]*$/.test(cell));
}

function taskOf(cells: Cells, unit: string | undefined, notices: Notices): Task {
  const [id, title = "", assignee, status, estimate, priority] = (
    ["key", "title", "profile", "status", "estimate", "priority"] as const
  ).map((role) => plainly(role, cells(role)[0]));
  // Jira has a column for each sprint that an issue was carried through. Its work is in the latest.
  const phase = cells("phase").length > 1 ? inNumberedOrder(cells("phase")).at(-1) : cells("phase")[0];
  const task: Task = { id, title, prompt: cells("prompt").join("\n\n"), phase, assignee, status, after: [] };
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
function plainly(role: ColumnRole, cell: string | undefined): string | undefined {
  const narrow = cell?.normalize("NFKC") ?? "";
  if (role === "estimate" && cell) return /^[\d.]+e[-+]?\d+$/i.test(narrow) ? String(Number(narrow)) : narrow;
  return role === "key" && /^[\d.]+$/.test(narrow) ? narrow : cell;
}

function estimateOf(cell: string, unit = ""): number | undefined {
  // One and a half, or fifteen hundred?
  if (/^[1-9]\d{0,2}[.,]\d{3}(?!\d)/.test(cell)) return undefined;
  const written = cell.replace(/^(\d+):(\d\d)(?::(\d\d))?$/, (_, h, m, s = 0) => `${h}h ${m}m ${s}s`).replace(",", ".");
  return secondsOf(/^[\d.]+$/.test(written) ? written + unit : written);
}

/** Gives each phase one spelling. */
function phasesOf(tasks: Task[]): Reading["phases"] {
  const spellings = new Map<string, string>();
  for (const task of tasks) {
    const word = wordOf(task.phase);
    task.phase = spellings.get(word) ?? task.phase ?? "";
    spellings.set(word, task.phase);
  }
  return inNumberedOrder([...spellings.values()]).map((name) => ({ name }));
}
