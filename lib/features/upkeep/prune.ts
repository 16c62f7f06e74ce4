import { fansOut } from "../../board/fan-out";
import { groupBy } from "../../board/lists";
import { messageOf } from "../../board/refusal";
import type { Prunable, Retention } from "../../board/retention";
import { isShelvable, markPruned } from "../../board/swarm";
import type { Pruning } from "../../contract/upkeep";
import type { Services } from "../../operations/call";
import { objectionToShelving, shelve } from "../../operations/shelf";
import type { Work } from "../../store/group-commit";
import { ROWS_AT_ONCE } from "../../store/upkeep";
import type { Home } from "../../system/home";
import { exclusively } from "../../system/locks";
import { whatIsDue } from "./due";
import { logsOf, type Remains, workspaceLeftBy } from "./prune-files";

interface Pruner extends Pick<Services, "store" | "home" | "env"> {
  now: number;
  dryRun: boolean;
  /** It stops between two swarms. */
  signal: AbortSignal;
  change<Result>(work: Work<Result>): Promise<Result>;
}

const SWARMS_AT_ONCE = 500;
const MOST_KEPT_SHOWN = 100;

/** Whatever takes a swarm off the shelf waits here, so that no card starts in a workspace that is being deleted. */
export function withShelfStill<Result>({ root }: Home, work: () => Promise<Result>): Promise<Result> {
  return exclusively(`${root}\0shelf`, work);
}

/** Shelves and deletes what is older than these ages. A dry run goes through the same list, and only counts. */
export async function prune(ages: Retention, pruner: Pruner): Promise<Pruning> {
  const { store, home, now, dryRun, signal } = pruner;
  const due = whatIsDue(ages, now, store);
  const shelved = dryRun ? due.shelve.length : await shelveAll(due.shelve, pruner);
  const result: Pruning = { dryRun, shelved, logs: 0, events: 0, workspaces: 0, bytes: 0, kept: [], keptInAll: 0 };

  for (const { what, before, swarms } of due.take) {
    for (const id of swarms) {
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
async function shelveAll(ids: string[], { store, signal, change }: Pruner): Promise<number> {
  let shelved = 0;
  for (let at = 0; at < ids.length && !signal.aborted; at += SWARMS_AT_ONCE) {
    shelved += await change((tx) => {
      let went = 0;
      for (const id of ids.slice(at, at + SWARMS_AT_ONCE)) {
        if (!isShelvable(store.swarms.get(id)) || objectionToShelving(id, store)) continue;
        shelve(tx, id);
        went++;
      }
      return went;
    });
  }
  return shelved;
}

async function pruneSwarm(id: string, what: Prunable, result: Pruning, pruner: Pruner): Promise<void> {
  const { store, dryRun, change } = pruner;
  const keptBefore = result.keptInAll;
  if (what === "events") {
    result.events += await removeRows("cardEvents", { id }, pruner);
    await removeRows("holdups", { id }, pruner);
  } else {
    for (const [path, find] of placesOf(id, what, pruner)) {
      const unsaved = await take(find, what, result, dryRun).catch(messageOf);
      if (unsaved && ++result.keptInAll <= MOST_KEPT_SHOWN) result.kept.push({ swarmId: id, path, reason: unsaved });
    }
  }
  if (dryRun || result.keptInAll > keptBefore) return;
  await change((tx) => tx.notePruned(markPruned(store.swarms.get(id), what, pruner.now)));
}

type Finder = () => Promise<Remains | undefined>;

function placesOf(id: string, what: "logs" | "workspaces", pruner: Pruner): [path: string, Finder][] {
  const { store, home } = pruner;
  const runs = store.pruning.runsOf(id);
  if (what === "logs") return runs.map((run) => [home.run(run.id).dir, () => logsOf(home.run(run.id))]);
  const swarm = store.swarms.get(id);
  // Children work in their root's scratch directory, and in worktrees of their own.
  const holderOf = (cardId: string) => (swarm.repository ? cardId : store.cards.rootOf(store.cards.get(cardId)).id);
  return [...groupBy(runs, ({ cardId }) => holderOf(cardId))].map(([cardId, its]) => {
    const artifacts = its.map((run) => home.run(run.id).artifacts);
    // A card that fans out has a scratch directory, even where its members have worktrees.
    const place = fansOut(store.cards.get(cardId)) ? { ...swarm, repository: null } : swarm;
    return [home.scratch(cardId), () => workspaceLeftBy(cardId, place, artifacts, pruner)];
  });
}

/** Returns the reason, if it is left where it is. */
async function take(find: Finder, what: Prunable, result: Pruning, dryRun: boolean): Promise<string | undefined> {
  const remains = await find();
  if (!remains || remains.unsaved) return remains?.unsaved;
  if (!dryRun) await remains.remove();
  result[what]++;
  result.bytes += remains.bytes;
  return undefined;
}

async function removeRows(
  rows: "cardEvents" | "holdups" | "deliveries" | "routineEvents",
  values: Record<string, unknown>,
  { store, dryRun, change }: Pruner,
): Promise<number> {
  const total = store.pruning[rows].count(values);
  for (let left = dryRun ? 0 : total; left > 0; left -= ROWS_AT_ONCE)
    await change((tx) => tx.write.pruning[rows].removeSome(values));
  return total;
}
