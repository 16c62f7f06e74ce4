import { fansOut } from "../../board/fan-out";
import { piecesOf } from "../../board/pieces";
import type { Services } from "../../operations/call";
import type { RunFiles } from "../../system/home";
import { paced } from "./paced";
import { logsOf, type Remains, workspaceLeftBy } from "./prune-files";

/** Where a swarm may have left something. */
export interface Place {
  path: string;
  find(): Promise<Remains | undefined>;
}

type Surroundings = Pick<Services, "store" | "home" | "env">;

/** Looking at this many fits in a slice, even where none has anything to wait for. */
const PLACES_AT_ONCE = 100;
const NO_FILES: Remains = { bytes: 0, remove: async () => {} };

/** Gives them in batches, whose places can be pruned side by side. */
export function placesOf(id: string, what: "logs" | "workspaces", surroundings: Surroundings): AsyncGenerator<Place[]> {
  return what === "logs" ? logPlaces(id, surroundings) : workspacePlaces(id, surroundings);
}

async function* logPlaces(id: string, { store, home }: Surroundings): AsyncGenerator<Place[]> {
  // A run that said nothing has only its briefing, which is in the database and goes with the others.
  const find = async (files: RunFiles) =>
    (await logsOf(files)) ?? (store.pruning.hasBriefing(files.id) ? NO_FILES : undefined);
  for (const page of store.pruning.runsOf(id)) {
    for await (const runIds of paced(piecesOf(page, PLACES_AT_ONCE)))
      yield runIds.map(home.run).map((files) => ({ path: files.dir, find: () => find(files) }));
  }
}

async function* workspacePlaces(id: string, surroundings: Surroundings): AsyncGenerator<Place[]> {
  const { store, home } = surroundings;
  const swarm = store.swarms.get(id);
  const runsIn = new Map<string, string[]>();
  for await (const runId of paced(flatten(store.pruning.runsOf(id)))) {
    const { cardId } = store.runs.get(runId);
    // Children work in their root's scratch directory, and in worktrees of their own.
    const holder = swarm.repository ? cardId : store.cards.rootOf(store.cards.get(cardId)).id;
    const its = runsIn.get(holder) ?? [];
    its.push(runId);
    runsIn.set(holder, its);
  }
  const placeOf = ([cardId, runIds]: [string, string[]]): Place => {
    // A card that fans out has a scratch directory, even where its members have worktrees.
    const place = fansOut(store.cards.get(cardId)) ? { ...swarm, repository: null } : swarm;
    return { path: home.scratch(cardId), find: () => workspaceLeftBy(cardId, place, runIds, surroundings) };
  };
  // A worktree needs git, and starting a process holds up the event loop.
  for await (const batch of paced(piecesOf([...runsIn], swarm.repository ? 1 : PLACES_AT_ONCE)))
    yield batch.map(placeOf);
}

function* flatten<Item>(pages: Iterable<Item[]>): Generator<Item> {
  for (const page of pages) yield* page;
}
