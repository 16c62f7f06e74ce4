import { localZone } from "../../system/time-zone";

export const DAY_MS = 24 * 60 * 60_000;

/** Returns the function that gives a moment's date in this zone, as 2031-03-09. */
export function calendarOf(timeZone = localZone()): (time: number) => string {
  // Sweden writes its dates in the ISO order.
  return new Intl.DateTimeFormat("sv", { timeZone, year: "numeric", month: "2-digit", day: "2-digit" }).format;
}

/** It counts dates in UTC, where no change of the clocks makes a day longer or shorter. */
export function daysUpTo(last: string, days: number): string[] {
  return Array.from({ length: days }, (_, index) =>
    new Date(Date.parse(last) - (days - 1 - index) * DAY_MS).toISOString().slice(0, 10),
  );
}
