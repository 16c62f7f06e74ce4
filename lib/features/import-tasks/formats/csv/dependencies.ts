import type { ColumnRole } from "../../../../board/table-columns";
import { shorten } from "../../../../board/words";
import type { Task } from "../../importer";
import { orderOf } from "../../link-types";
import type { Notices } from "../../notices";

/** The cells of a row that have this role and are not empty. */
export type Cells = (role: ColumnRole) => string[];

type Known = Map<string, Task>;

/** Microsoft Project and Smartsheet write 3FS+2 days, and Notion puts a page's address after its title. */
const SCHEDULED = /^(\d+) ?(?:FS|SS|FF|SF)? ?(?:[-+] ?\d[\d.]* ?[\p{L}%]*)?$/iu;
const ADDRESS = / \(https?:[^()\s]*\)$/;

/** Gives the tasks their parents and dependencies, which a table may name by any id or by a title. */
export function connect(rows: { task: Task; cells: Cells }[], notices: Notices): void {
  // A key comes last, so that it wins.
  const names = [
    ...rows.map(({ task }) => [task.title, task] as const),
    ...rows.flatMap(({ task, cells }) => cells("alias").map((alias) => [alias, task] as const)),
    ...rows.map(({ task }) => [task.id ?? "", task] as const),
  ];
  const known: Known = new Map(names.map(([name, task]) => [name.toLowerCase(), task]));
  const keys = new Set(rows.map(({ task }) => task.id?.toLowerCase()));
  const byAlias = (name: string) => {
    const task = known.get(name.toLowerCase());
    return task && !keys.has(name.toLowerCase()) && task.title.toLowerCase() !== name.toLowerCase() ? task : name;
  };

  for (const { task, cells } of rows) {
    const parents = cells("parent").map((cell) => bare(cell, known));
    const parent = parents.find((name) => known.has(name.toLowerCase())) ?? parents[0];
    task.parent = parent && byAlias(parent);
    for (const [order, cell] of linksOf(task, cells, notices)) {
      for (const name of namesIn(cell, known)) {
        const other = known.get(name.toLowerCase());
        if (order === "after") task.after.push(byAlias(name));
        else if (other) other.after.push(task);
        else notices.add(`${nameOf(task)} blocks ${name}, which is not in the file. That dependency was dropped.`);
      }
    }
  }
}

export function nameOf({ id, title }: Task): string {
  return id ?? `"${shorten(title, 60)}"`;
}

function* linksOf(task: Task, cells: Cells, notices: Notices): Generator<["after" | "blocks", string]> {
  for (const order of ["after", "blocks"] as const) for (const cell of cells(order)) yield [order, cell];
  // As Redmine has them: "Blocked by #12, Related to #9".
  for (const link of cells("links").flatMap((cell) => cell.split(/[,;\n]/))) {
    const words = link
      .replace(/\([^()]*\)/, "")
      .trim()
      .split(/\s+/);
    const order = orderOf(words.slice(0, -1).join(" "));
    if (order) yield [order, words.at(-1) ?? ""];
    else
      notices.about(`${nameOf(task)} ("${shorten(link.trim(), 40)}")`, "These links tell no order, and were dropped");
  }
}

/** A cell is one id or title if there is such a one, and otherwise a list. */
function namesIn(cell: string, known: Known): string[] {
  const isKnown = (name: string) => known.has(name.toLowerCase());
  const parts = isKnown(cell) ? [cell] : cell.split(/[,;|\n、，]/).map((part) => bare(part.trim(), known));
  return parts.filter(Boolean).flatMap((part) => {
    const words = part
      .split(/\s+/)
      .filter((word) => word !== "and" && word !== "&")
      .map((word) => bare(word, known));
    return !isKnown(part) && words.some(isKnown) ? words : part;
  });
}

function bare(name: string, known: Known): string {
  const plain = name.normalize("NFKC").replace(/^#|\.0$/g, "");
  const spellings = [name, plain, `${plain}.0`, plain.replace(SCHEDULED, "$1"), name.replace(ADDRESS, "")];
  return spellings.find((each) => known.has(each.toLowerCase())) ?? name;
}
