import { piecesOf } from "../../board/pieces";
import { messageOf } from "../../board/refusal";
import type { Prunable, Retention } from "../../board/retention";
import { isShelvable, markPruned } from "../../board/swarm";
import type { Pruning } from "../../contract/upkeep";
import type { Services } from "../../operations/call";
import { objectionToShelving, shelve } from "../../operations/shelf";
import type { Work } from "../../store/group-commit";
import type { Transaction } from "../../store/transaction";
import { mapFewAtOnce } from "../../system/few-at-once";
import type { Home } from "../../system/home";
import { exclusively } from "../../system/locks";
import { isSliceOver } from "../../system/slices";
import { whatIsDue } from "./due";
import { paced } from "./paced";
import { type Place, placesOf } from "./prune-places";

interface Pruner extends Pick<Services, "store" | "dispatcher" | "home" | "env"> {
  now: number;
  dryRun: boolean;
  /** It stops between two swarms. */
  signal: AbortSignal;
  change<Result>(work: Work<Result>): Promise<Result>;
}

const MOST_KEPT_SHOWN = 100;

/** Whatever takes a swarm off the shelf waits here, so that no card starts in a workspace that is being deleted. */
export function withShelfStill<Result>({ root }: Home, work: () => Promise<Result>): Promise<Result> {
  return exclusively(`${root}\0shelf`, work);
}

/** Shelves and deletes what is older than these ages. A dry run goes through the same list, and only counts. */
export async function prune(ages: Retention, pruner: Pruner): Promise<Pruning> {
  const { store, home, now, dryRun, signal } = pruner;
  const due = await whatIsDue(ages, now, pruner);
  const shelved = dryRun ? due.shelve.length : await shelveAll(due.shelve, pruner);
  const result: Pruning = { dryRun, shelved, logs: 0, events: 0, workspaces: 0, bytes: 0, kept: [], keptInAll: 0 };

  for (const { what, before, swarms } of due.take) {
    for await (const id of paced(swarms)) {
      if (signal.aborted) return result;
      await withShelfStill(home, async () => {
        // Somebody may have brought it back since the list was made.
        if (dryRun || store.pruning.isDue(id, what, before)) await pruneSwarm(id, what, result, pruner);
      });
    }
    if (what !== "events") continue;
    await removeRows("deliveries", { before }, pruner);
    result.events += await removeRows("routineEvents", { before, below: due.firstKeptEvent }, pruner);
  }
  return result;
}

/** Passes over any that has been taken up again meanwhile. Returns how many went. */
async function shelveAll(ids: string[], pruner: Pruner): Promise<number> {
  let [shelved, next] = [0, 0];
  while (next < ids.length && !pruner.signal.aborted) {
    const { seen, went } = await pruner.change((tx) => shelveSome(tx, ids.slice(next), pruner));
    next += seen;
    shelved += went;
  }
  return shelved;
}

function shelveSome(tx: Transaction, ids: string[], pruner: Pruner) {
  let [seen, went] = [0, 0];
  for (const id of ids) {
    if (seen > 0 && isSliceOver()) break;
    seen++;
    if (!isShelvable(tx.store.swarms.get(id)) || objectionToShelving(id, pruner)) continue;
    shelve(tx, id, pruner);
    went++;
  }
  return { seen, went };
}

async function pruneSwarm(id: string, what: Prunable, result: Pruning, pruner: Pruner): Promise<void> {
  const { store, dryRun, change } = pruner;
  const keptBefore = result.keptInAll;
  if (what === "events") {
    result.events += await removeRows("cardEvents", { id }, pruner);
    await removeRows("holdups", { id }, pruner);
  } else {
    for await (const places of placesOf(id, what, pruner)) {
      const reasons = await mapFewAtOnce(places, (place) => take(place, what, result, dryRun).catch(messageOf));
      for (const [index, { path }] of places.entries()) {
        const reason = reasons[index];
        if (reason && ++result.keptInAll <= MOST_KEPT_SHOWN) result.kept.push({ swarmId: id, path, reason });
      }
    }
  }
  if (what === "logs" && !dryRun) await removeBriefings(id, pruner);
  if (dryRun || result.keptInAll > keptBefore) return;
  await change((tx) => tx.notePruned(markPruned(store.swarms.get(id), what, pruner.now)));
}

/** Returns the reason, if it is left where it is. */
async function take({ find }: Place, what: Prunable, result: Pruning, dryRun: boolean): Promise<string | undefined> {
  const remains = await find();
  if (!remains || remains.unsaved) return remains?.unsaved;
  if (!dryRun) await remains.remove();
  result[what]++;
  result.bytes += remains.bytes;
  return undefined;
}

async function removeBriefings(id: string, pruner: Pruner): Promise<void> {
  for (const page of pruner.store.pruning.runsOf(id))
    for (const runIds of piecesOf(page)) await pruner.change((tx) => tx.write.pruning.removeBriefingsOf(runIds));
  // Last, so that no briefing is left without its inputs.
  await removeRows("inputLists", { id }, pruner);
}

async function removeRows(
  rows: "cardEvents" | "holdups" | "inputLists" | "deliveries" | "routineEvents",
  values: Record<string, unknown>,
  { store, dryRun, change }: Pruner,
): Promise<number> {
  let total = 0;
  for await (const places of paced(store.pruning[rows].find(values))) {
    if (places.length === 0) continue;
    total += dryRun ? places.length : await change((tx) => tx.write.pruning[rows].remove(places, values));
  }
  return total;
}
