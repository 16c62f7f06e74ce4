import { PRUNABLE, type Prunable, type Retention } from "../../board/retention";
import { objectionToShelving, type Shelver } from "../../operations/shelf";
import { paced } from "./paced";

interface Due {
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
export async function whatIsDue(ages: Retention, now: number, services: Shelver): Promise<Due> {
  const { store } = services;
  const cutoff = (seconds: number) => now - seconds * 1000;
  const over = ages.shelve === undefined ? [] : await gather(store.shelf.overBefore(cutoff(ages.shelve)));
  const going = new Set<string>();
  // Newest first, since a card comes after those that it waits for.
  for await (const id of paced(over.reverse())) if (!objectionToShelving(id, services, going)) going.add(id);

  // Webhooks are made from events, and must have had theirs. The last event stays, because the stream resumes from it.
  const announced = store.outboxCursor.get() ?? store.events.lastId();
  const take: Due["take"] = [];
  for (const what of PRUNABLE) {
    const age = ages[what];
    if (age === undefined) continue;
    const before = cutoff(age);
    const swarms: string[] = [];
    for await (const id of paced(await gather(store.pruning.old(what, before)))) {
      if (!store.pruning.isDue(id, what, before, going.has(id))) continue;
      if (what !== "events" || !store.pruning.hasCardEventAfter(id, announced)) swarms.push(id);
    }
    take.push({ what, before, swarms });
  }
  return { shelve: [...going], take, firstKeptEvent: announced };
}

async function gather(pages: Iterable<string[]>): Promise<string[]> {
  const ids: string[] = [];
  for await (const page of paced(pages)) ids.push(...page);
  return ids;
}
