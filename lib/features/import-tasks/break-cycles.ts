import type { Entry, Wait } from "./entries";
import type { Notices } from "./notices";

/** Only this many links of a cycle are weighed and shown, so that many long cycles take no longer than many short ones. */
const MOST_LINKS = 30;

/** Drops one wait from each cycle: one that is only implied if there is any, and else one for a later task. */
export function breakCycles(entries: Entry[], notices: Notices): void {
  const dropped = new Set<Wait>();
  const finished = new Set<Entry>();
  // An explicit stack, because a chain may be deeper than the call stack. Each entry on it is following one wait.
  const path: Entry[] = [];
  const depths = new Map<Entry, number>();
  const cursors = new Map<Entry, number>();
  const waitOf = (entry: Entry) => entry.waits[cursors.get(entry) ?? 0];
  const enter = (entry: Entry) => depths.set(entry, path.push(entry) - 1);
  const leaveTo = (depth: number) => {
    for (const left of path.splice(depth)) depths.delete(left);
  };
  const weakness = (entry: Entry) => {
    const wait = waitOf(entry);
    return wait ? 2 * Number(wait.implied) + Number(wait.on.index > entry.index) : 0;
  };

  for (const start of entries) {
    if (!finished.has(start)) enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const wait = waitOf(top);
      const depth = wait && depths.get(wait.on);
      if (!wait) {
        finished.add(top);
        leaveTo(path.length - 1);
      } else if (dropped.has(wait) || finished.has(wait.on)) cursors.set(top, (cursors.get(top) ?? 0) + 1);
      else if (depth === undefined) enter(wait.on);
      else {
        const near = path.slice(Math.max(depth, path.length - MOST_LINKS));
        const weakest = near.reduceRight((best, entry) => (weakness(entry) > weakness(best) ? entry : best));
        const cut = waitOf(weakest) ?? wait;
        dropped.add(cut);
        notices.add(describe(wait.on, near, weakest, cut.on));
        leaveTo((depths.get(weakest) ?? 0) + 1);
      }
    }
  }
  for (const entry of entries) entry.waits = entry.waits.filter((wait) => !dropped.has(wait));
}

function describe(first: Entry, near: Entry[], entry: Entry, on: Entry): string {
  if (entry === on) return `${entry.key} depends on itself. That dependency was dropped.`;
  const keys = [...(near[0] === first ? [] : [first.key, "…"]), ...near.map(({ key }) => key), first.key];
  return `${keys.reverse().join(" → ")} is a cycle. ${entry.key} no longer waits for ${on.key}.`;
}
