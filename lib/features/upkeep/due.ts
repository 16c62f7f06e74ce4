import { PRUNABLE, type Prunable, type Retention } from "../../board/retention";
import { objectionToShelving } from "../../operations/shelf";
import type { Store } from "../../store/store";

export interface Due {
  /** In an order in which they can be shelved. */
  shelve: string[];
  /** What is to be taken from which swarms, and the time by which they had to have ended. */
  take: { what: Prunable; before: number; swarms: string[] }[];
  /** Routine events from this one on stay. */
  firstKeptEvent: number;
}

/**
 * Decides all that a pruning does before any of it is done. Its steps change what the store would answer, so a pruning
 * that asked as it went would not be the one that its preview showed.
 */
export function whatIsDue(ages: Retention, now: number, store: Store): Due {
  const cutoff = (seconds: number) => now - seconds * 1000;
  const going = new Set<string>();
  for (const id of ages.shelve === undefined ? [] : store.shelf.overBefore(cutoff(ages.shelve)))
    if (!objectionToShelving(id, store, going)) going.add(id);
  const shelve = [...going];

  // Webhooks are made from events, and must have had theirs. The last event stays, because the stream resumes from it.
  const announced = store.outboxCursor.get() ?? store.events.lastId();
  const take = PRUNABLE.flatMap((what) => {
    const age = ages[what];
    if (age === undefined) return [];
    const old = store.pruning.due(what, cutoff(age), shelve);
    const swarms = what === "events" ? old.filter((id) => store.pruning.lastCardEventOf(id) <= announced) : old;
    return { what, before: cutoff(age), swarms };
  });
  return { shelve, take, firstKeptEvent: announced };
}
