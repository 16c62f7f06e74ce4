import { groupBy, sum } from "../../board/lists";
import type { Amounts, Cost, CostGroup, CostRow } from "../../contract/overview";
import type { Viewer } from "../../operations/call";
import { calendarOf, DAY_MS, daysUpTo } from "./days";

/** All that was spent from this moment on, shelved swarms and loose cards included. */
export function costFrom(from: number, by: CostGroup, timeZone: string | undefined, { store, scope }: Viewer): Cost {
  const dateOf = calendarOf(timeZone);
  const groups = groupBy(store.costs[by](from, scope), ({ key }) => (typeof key === "number" ? dateOf(key) : key));
  const rows = [...groups].map(([name, subtotals]): CostRow => {
    if (by !== "swarm" || name === null) return { name, ...addUp(subtotals) };
    const { id, title, board, loose } = store.swarms.get(name);
    return { name: title, swarm: { id, title, board, loose }, ...addUp(subtotals) };
  });
  return { ...addUp(rows), rows: rows.sort(by === "day" ? byName : dearestFirst) };
}

/** Whole days up to today, with a row even for a day on which nothing was spent. */
export function costOfLastDays(days: number, timeZone: string | undefined, viewer: Viewer): Cost {
  const now = viewer.clock.now();
  // The spare day allows for one on which the clocks went back.
  const { rows: spent } = costFrom(now - (days + 1) * DAY_MS, "day", timeZone, viewer);
  const rows = daysUpTo(calendarOf(timeZone)(now), days).map(
    (name) => spent.find((row) => row.name === name) ?? { name, ...addUp([]) },
  );
  return { ...addUp(rows), rows };
}

function addUp(parts: Partial<Amounts>[]): Amounts {
  const total = (field: keyof Amounts) => sum(parts, (part) => part[field] ?? 0);
  // With no requests, the cost is unknown, as it is for a swarm: a command may spend money that Muster cannot see.
  const isKnown = total("requests") > 0 && total("unpricedRequests") + total("unmeteredRuns") === 0;
  return {
    usd: isKnown ? total("knownUsd") : null,
    knownUsd: total("knownUsd"),
    inputTokens: total("inputTokens"),
    outputTokens: total("outputTokens"),
    cachedTokens: total("cachedTokens"),
    requests: total("requests"),
    unpricedRequests: total("unpricedRequests"),
    unmeteredRuns: total("unmeteredRuns"),
  };
}

function byName(a: CostRow, b: CostRow): number {
  return (a.name ?? "").localeCompare(b.name ?? "");
}

function dearestFirst(a: CostRow, b: CostRow): number {
  return b.knownUsd - a.knownUsd || b.inputTokens - a.inputTokens || byName(a, b);
}
