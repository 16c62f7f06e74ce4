import { landingOf, startOf } from "../board/candidate";
import type { Card } from "../board/card";
import { isOnSwarmsBranch } from "../board/fan-out";
import { branchOf, type Repository, type Swarm } from "../board/swarm";
import type { Store } from "../store/store";
import { newestShared } from "../workspaces/git/commits";
import { Git } from "../workspaces/git/git";
import { whenGained } from "../workspaces/git/history";
import type { Viewer } from "./call";

/* How much of a swarm's branch the user has taken, whether through Muster or with git. */

interface Place {
  swarm: Swarm;
  repository: Repository;
  git: Git;
  store: Store;
}

/** The user's branch that has a done card's work, if any. */
export async function takenInto({ id, swarmId, endedAt }: Card, viewer: Viewer): Promise<string | undefined> {
  const { store } = viewer;
  const swarm = store.swarms.get(swarmId);
  const { repository } = swarm;
  if (!repository) return undefined;
  const merge =
    swarm.status === "done" &&
    store.events.ofType("swarm.merged", swarmId).find(({ data, at }) => !data.pushed && at >= (endedAt ?? 0));
  if (merge) return String(merge.data.into);
  const landing = commitOnBranch(id, store);
  return landing && mergedInto(landing, { swarm, repository, store, git: Git.of(repository, viewer) });
}

/** The user's branch that has all of a swarm's work, and since when, as git tells it. */
export async function mergeInGit(id: string, viewer: Viewer): Promise<{ into: string; at: number } | undefined> {
  const { store } = viewer;
  const swarm = store.swarms.get(id);
  const { repository } = swarm;
  if (!repository) return undefined;
  const git = Git.of(repository, viewer);
  // People often delete a branch once they have merged it.
  const work = (await git.tipOf(branchOf(swarm))) ?? lastLanding(id, store);
  if (!work || work === repository.commit) return undefined;
  const into = await mergedInto(work, { swarm, repository, store, git });
  return into === undefined ? undefined : { into, at: await whenGained(git, into, work) };
}

function lastLanding(swarmId: string, store: Store): string | undefined {
  const cards = store.cards
    .ofSwarm(swarmId)
    .filter((card) => card.status === "done" && isOnSwarmsBranch(card) && store.commits.wasMerged(card.id));
  const last = cards
    .toSorted((one, other) => (other.endedAt ?? 0) - (one.endedAt ?? 0))
    .find(({ id }) => commitOnBranch(id, store));
  return last && commitOnBranch(last.id, store);
}

/** The commit with a card's work on its swarm's branch, unless the card changed nothing. */
function commitOnBranch(cardId: string, store: Store): string | undefined {
  const candidate = store.commits.ofCard(cardId);
  if (!candidate || startOf(candidate) === candidate.head) return undefined;
  // Release 0.1.0 put a card's own last commit on the branch.
  return landingOf(candidate) ?? candidate.head;
}

/** The user's branch that has this commit, if any. */
export async function mergedInto(commit: string, place: Place): Promise<string | undefined> {
  for (const { branch, tip } of await usersBranches(place)) if (await place.git.contains(tip, commit)) return branch;
  return undefined;
}

/** Where the swarm's diff begins. It skips the work that the user already has, unless the user has all of it. */
export async function startOfDiff(work: string, place: Place): Promise<string> {
  const { git, repository } = place;
  const bases = [repository.updatedTo ?? repository.commit];
  const [taken] = await usersBranches(place);
  const start = taken && (await newestShared(git, work, [taken.tip, ...bases]));
  return start && start !== work ? start : newestShared(git, work, bases);
}

/** The user's branches that the swarm was merged into, latest first, and then the branch that it was cut from. */
async function usersBranches({ swarm, repository, git, store }: Place): Promise<{ branch: string; tip: string }[]> {
  const merges = store.events
    .ofType("swarm.merged", swarm.id)
    .flatMap(({ data }) => (data.pushed ? [] : String(data.into)));
  const found = [];
  for (const branch of new Set([...merges, ...(repository.branch ? [repository.branch] : [])])) {
    const tip = await git.tipOf(branch);
    if (tip) found.push({ branch, tip });
  }
  return found;
}
