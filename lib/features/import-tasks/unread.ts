import { count, list, shorten } from "../../board/words";
import { isMapping, spelling } from "../../config/document/check";
import { orderOf } from "./link-types";

const MOST_NAMED = 50;

/** One warning for all the fields, such as labels and dates, that hold something and that an importer does not read. */
export function warnOfUnread(tasks: unknown[], read: string): string[] {
  const filled = new Map<string, number>();
  for (const task of tasks.filter(isMapping)) {
    for (const [field, value] of Object.entries(task)) {
      if (!isEmpty(value)) filled.set(field, (filled.get(field) ?? 0) + 1);
    }
  }
  const known = new Set(read.split(" "));
  const names = [...filled]
    .filter(([field]) => !known.has(spelling(field)) && orderOf(field) !== "after")
    .map(([field, times]) => `${shorten(field, 60)} (${count(times, "task")})`);
  return names.length > 0
    ? [`These fields have no place on a card, and were not read: ${list(names, MOST_NAMED)}.`]
    : [];
}

function isEmpty(value: unknown): boolean {
  return value === null || value === "" || (Array.isArray(value) && value.length === 0);
}
