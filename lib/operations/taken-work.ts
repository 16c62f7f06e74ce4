import { landingOf, startOf } from "../board/candidate";
import type { Card } from "../board/card";
import type { Repository, Swarm } from "../board/swarm";
import type { Store } from "../store/store";
import { newestShared } from "../workspaces/git/commits";
import { Git } from "../workspaces/git/git";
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
  const candidate = store.commits.ofCard(id);
  if (!candidate || startOf(candidate) === candidate.head) return undefined;
  // Release 0.1.0 put a card's own last commit on the branch.
  const landing = landingOf(candidate) ?? candidate.head;
  return mergedInto(landing, { swarm, repository, store, git: Git.of(repository, viewer) });
}

/** The user's branch that has this commit, if any. */
export async function mergedInto(commit: string, place: Place): Promise<string | undefined> {
  for (const { branch, tip } of await usersBranches(place)) if (await place.git.contains(tip, commit)) return branch;
  return undefined;
}

/** Where the swarm's diff begins: after what the user has, unless that is all of it. */
export async function startOfDiff(work: string, place: Place): Promise<string> {
  const { git, repository } = place;
  const bases = [repository.updatedTo ?? repository.commit];
  const [taken] = await usersBranches(place);
  const start = taken && (await newestShared(git, work, [taken.tip, ...bases]));
  return start && start !== work ? start : newestShared(git, work, bases);
}

/** Those that it was merged into, latest first, and then the one that it was cut from. */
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
