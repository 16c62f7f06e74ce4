import { fansOut } from "../../board/fan-out";
import { groupBy } from "../../board/lists";
import { messageOf } from "../../board/refusal";
import { PRUNABLE, type Prunable, type Retention } from "../../board/retention";
import { isShelvable, markPruned } from "../../board/swarm";
import type { Pruning } from "../../contract/upkeep";
import type { Services } from "../../operations/call";
import { objectionToShelving, shelve } from "../../operations/shelf";
import type { Work } from "../../store/group-commit";
import { ROWS_AT_ONCE } from "../../store/upkeep";
import type { Home } from "../../system/home";
import { exclusively } from "../../system/locks";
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

/** Shelves and deletes what is older than these ages, or only says what it would. */
export async function prune(ages: Retention, pruner: Pruner): Promise<Pruning> {
  const { store, home, now, dryRun, signal } = pruner;
  const cutoff = (seconds: number) => now - seconds * 1000;
  const shelved = ages.shelve === undefined ? [] : await shelveOld(cutoff(ages.shelve), pruner);
  const result: Pruning = {
    dryRun,
    shelved: shelved.length,
    logs: 0,
    events: 0,
    workspaces: 0,
    bytes: 0,
    kept: [],
    keptInAll: 0,
  };

  for (const what of PRUNABLE) {
    const age = ages[what];
    if (age === undefined) continue;
    const before = cutoff(age);
    const wouldBeDue = dryRun ? shelved.filter((id) => (store.swarms.get(id).settledAt ?? now) <= before) : [];
    for (const id of new Set([...store.pruning.due(what, before), ...wouldBeDue])) {
      if (signal.aborted) return result;
      await withShelfStill(home, async () => {
        if (dryRun || store.pruning.isDue(id, what, before)) await pruneSwarm(id, what, result, pruner);
      });
    }
    if (what === "events") result.events += await pruneRoutine(before, pruner);
  }
  return result;
}

async function shelveOld(before: number, { store, dryRun, signal, change }: Pruner): Promise<string[]> {
  const going = new Set<string>();
  const due = store.shelf.overBefore(before);
  const canGo = (id: string) => isShelvable(store.swarms.get(id)) && !objectionToShelving(id, store, going);
  while (due.length > 0 && !signal.aborted) {
    const some = due.splice(0, SWARMS_AT_ONCE);
    await change((tx) => {
      for (const id of some) {
        if (!canGo(id)) continue;
        if (!dryRun) shelve(tx, id);
        going.add(id);
      }
    });
  }
  return [...going];
}

async function pruneSwarm(id: string, what: Prunable, result: Pruning, pruner: Pruner): Promise<void> {
  const { store, dryRun, change } = pruner;
  const keptBefore = result.keptInAll;
  if (what === "events") {
    // Webhooks are made from events, and must have had theirs.
    if (store.pruning.lastEventOf(id) > (store.outboxCursor.get() ?? Number.POSITIVE_INFINITY)) return;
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

async function pruneRoutine(before: number, pruner: Pruner): Promise<number> {
  const { events, outboxCursor } = pruner.store;
  await removeRows("deliveries", { before }, pruner);
  // The last event stays, because readers of the stream resume from its id.
  return removeRows("routineEvents", { before, below: outboxCursor.get() ?? events.lastId() }, pruner);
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
