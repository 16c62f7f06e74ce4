import { shorten } from "../../board/words";
import type { Entry, Wait } from "./entries";
import { type Reading, refuseIfOver, type Task } from "./importer";
import type { Notices } from "./notices";

type Phases = NonNullable<Reading["phases"]>;

/** How far up a part is followed to see whether it lies within a whole. Past that, the cycle is broken like any other. */
const DEEPEST_LOOK = 50;

/** Turns what the tasks name into waits between entries. What it cannot keep, it says. */
export function link(entries: Entry[], phases: Phases, notices: Notices): void {
  const find = finder(entries);
  const kept = entries.filter(({ state }) => state !== "gone");
  const parents = new Map<Entry, Entry>();
  let total = 0;
  const add = (entry: Entry, wait: Wait) => {
    refuseIfOver(++total, "dependencies");
    entry.waits.push(wait);
  };
  const resolve = (entry: Entry, named: string | Task, relation: string, outcome: string) => {
    const other = find(named);
    if (other && other.state !== "gone") return other;
    const what = other
      ? `${other.key}, which was left out`
      : `${shorten(String(named), 200)}, which is not in the file`;
    return void notices.add(`${entry.key} ${relation} ${what}. ${outcome}`);
  };

  for (const entry of kept) {
    const { after, follows = [], parent } = entry.task;
    for (const [names, implied] of [[after, false] as const, [follows, true] as const]) {
      for (const named of names) {
        const on = resolve(entry, named, "depends on", "That dependency was dropped.");
        if (on) add(entry, { on, implied });
      }
    }
    const whole = parent && resolve(entry, parent, "is a part of", "It stands alone.");
    if (whole) parents.set(entry, whole);
  }
  holdParts(kept, parents, add);
  for (const [part, whole] of parents) add(whole, { on: part, implied: true });

  const objection = objectorToOrder(phases);
  for (const entry of kept) {
    entry.waits = distinct(entry.waits).filter(({ on }) => {
      const why = objection(entry, on);
      if (why) notices.add(`${entry.key} depends on ${on.key}, which ${why}. That dependency was dropped.`);
      return !why;
    });
  }
}

/** By id, then by id in another case, then by a title that only one task has. Of two with one id, the first that stays. */
function finder(entries: Entry[]): (named: string | Task) => Entry | undefined {
  const firstWins = entries.toReversed().sort((a, b) => Number(b.state === "gone") - Number(a.state === "gone"));
  const exact = new Map<string | Task, Entry>(entries.map((entry) => [entry.task, entry]));
  const loose = new Map<string, Entry | undefined>();
  for (const entry of entries) {
    const title = entry.task.title.toLowerCase();
    loose.set(title, loose.has(title) ? undefined : entry);
  }
  for (const entry of firstWins) {
    const id = entry.task.id || entry.key;
    exact.set(id, entry);
    loose.set(id.toLowerCase(), entry);
  }
  return (named) => exact.get(named) ?? (typeof named === "string" ? loose.get(named.toLowerCase()) : undefined);
}

/** Passes what holds up each whole down to its parts, from the top. A whole's wait for its own part holds up no other. */
function holdParts(entries: Entry[], parents: Map<Entry, Entry>, add: (entry: Entry, wait: Wait) => void): void {
  const parts = new Map<Entry, Entry[]>(entries.map((entry) => [entry, []]));
  for (const [part, whole] of parents) parts.get(whole)?.push(part);
  const liesWithin = (entry: Entry, whole: Entry) => {
    let above: Entry | undefined = entry;
    for (let depth = 0; above && above !== whole && depth < DEEPEST_LOOK; depth++) above = parents.get(above);
    return above === whole;
  };
  const queue = entries.filter((entry) => !parents.has(entry));
  for (const whole of queue) {
    const own = parts.get(whole) ?? [];
    const outside = own.length > 0 ? distinct(whole.waits).filter(({ on }) => !liesWithin(on, whole)) : [];
    for (const part of own) {
      for (const { on } of outside) add(part, { on, implied: true });
      queue.push(part);
    }
  }
}

/** Of two waits for the same entry, the first, which is the one that the file spells out. */
function distinct(waits: Wait[]): Wait[] {
  const seen = new Set<Entry>();
  return waits.filter(({ on }) => !seen.has(on) && seen.add(on));
}

/** Returns a function that finishes the sentence "a depends on b, which …", if the phases rule that out. */
function objectorToOrder(phases: Phases): (entry: Entry, on: Entry) => string | undefined {
  let barriers = 0;
  const stages = phases.map(({ barrier }) => (barrier === false ? barriers : ++barriers));
  return (entry, on) => {
    const { name, mode, need } = phases[on.phase] ?? {};
    if (on.phase === entry.phase) {
      return mode === "sequential" && on.index > entry.index ? `comes after it in the phase "${name}"` : undefined;
    }
    if ((stages[on.phase] ?? 0) > (stages[entry.phase] ?? 0)) return `is in the later phase "${name}"`;
    return need === undefined ? undefined : `may be cancelled, because its phase "${name}" has "need"`;
  };
}
