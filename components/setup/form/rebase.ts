import type { Settings } from "../../../lib/contract/setup";

/** Their order has a meaning, so two edits of one cannot be joined. */
const ORDERED = ["acp", "fallback"];

/**
 * A key is sent whole, though the person may have changed one price of one model in it, or one tick. This carries just
 * that change over from the settings that the form `opened` with to the `latest`, which another editor may have changed.
 */
export function rebase(set: Settings, opened: Settings, latest: Settings): Settings {
  return Object.fromEntries(
    Object.entries(set).map(([key, mine]) => [
      key,
      ORDERED.includes(key) ? mine : (merge(opened[key], mine ?? undefined, latest[key]) ?? null),
    ]),
  );
}

/** Where both changed the same value, mine wins. */
function merge(base: unknown, mine: unknown, theirs: unknown): unknown {
  if (same(mine, base)) return theirs;
  if (same(theirs, base)) return mine;
  if (Array.isArray(mine) && Array.isArray(theirs)) {
    const before: unknown[] = Array.isArray(base) ? base : [];
    const kept = theirs.filter((item) => mine.includes(item) || !before.includes(item));
    return [...new Set([...kept, ...mine.filter((item) => !before.includes(item))])];
  }
  if (!isTable(mine ?? {}) || !isTable(theirs ?? {})) return mine;
  // Half of a price is of no use, so one that either editor removed is kept or removed whole.
  if (!(mine && theirs) && isTable(base) && typeof base.input === "number") return mine;
  const [was, own, other] = [base, mine, theirs].map((each) => (isTable(each) ? each : {}));
  const entries = Object.keys({ ...other, ...own })
    .map((key) => [key, merge(was?.[key], own?.[key], other?.[key])])
    .filter(([, value]) => value !== undefined);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

function isTable(value: unknown): value is Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function same(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
