import { startOf } from "../board/candidate";
import { messageOf, refuse } from "../board/refusal";
import { branchOf } from "../board/swarm";
import type { Diff } from "../contract/changes";
import { blobIn } from "../workspaces/git/blobs";
import { diffBetween, NO_CHANGES, type Range } from "../workspaces/git/diff";
import { targetOf, worktreeOf } from "../workspaces/workspace";
import type { Call, Handlers } from "./call";
import { repositoryOf, showForReview, withEdits } from "./candidates";
import { untilRebuilt } from "./drop/handlers";
import { rangeOfItems } from "./fan-out/diff";
import { makersOf } from "./fan-out/family";
import { mergeSwarm } from "./merge-swarm";
import { startOfDiff } from "./taken-work";

/** Absent if nothing has changed. Work in progress is not in any commit yet. */
type Work = (Range & { inProgress?: true }) | undefined;

export const changeHandlers = {
  getCardDiff: async ({ id, path }, call) => diffOf(await workOfCard(id, call, showForReview), path),
  getSwarmDiff: async ({ id, path }, call) => diffOf(await workOfSwarm(id, call), path),
  // Whoever reads one file has not seen the rest, so this must not count as having been shown the work.
  getCardBlob: async ({ id, blob }, call) => blobIn(await workOfCard(id, call, withEdits), blob),
  getSwarmBlob: async ({ id, blob }, call) => blobIn(await workOfSwarm(id, call), blob),
  mergeSwarm,
} satisfies Partial<Handlers>;

async function diffOf(work: Work, path?: string): Promise<Diff> {
  if (!work) return NO_CHANGES;
  const diff = await diffBetween(work.git, work.from, work.to, path);
  return work.inProgress ? { ...diff, commit: null } : diff;
}

async function workOfCard(asked: string, call: Call, commitInReview: typeof withEdits): Promise<Work> {
  const { store, home } = call;
  const named = store.cards.get(asked);
  const card = (named.bestOf !== null && makersOf(named, store)[0]) || named;
  const { id } = card;
  const { swarm, git } = repositoryOf(card.swarmId, call);
  const worktree = worktreeOf(swarm, id, git, home);
  const candidate = store.commits.ofCard(id);
  const recorded = () => {
    const latest = store.commits.ofCard(id);
    return latest ? { git, from: startOf(latest), to: latest.head } : undefined;
  };
  if (card.each !== null) return rangeOfItems(makersOf(card, store), git, store);
  if (card.status === "done") return store.commits.wasMerged(id) || card.role === "candidate" ? recorded() : undefined;
  if (card.status === "review" && candidate)
    return { git, from: startOf(candidate), to: await commitInReview(card, candidate, worktree, call) };
  // The worktree has the latest of a worker's or a person's edits, except while a check, a review or a merge is under way.
  const isInUse = worktree.awaitsRollback() || (card.status === "running" && card.step !== "work");
  if (isInUse || !worktree.isReady()) return recorded();
  try {
    const target = await git.tipOf(targetOf(swarm, card));
    if (!target) return recorded();
    const base = await worktree.baseOn([target, candidate?.base ?? target]);
    const from = candidate?.base === base ? startOf(candidate) : base;
    return { git, from, to: await worktree.sharedSnapshot(base), inProgress: true };
  } catch (error) {
    // A live run may have moved files from under git, or merged them and removed the worktree.
    if (card.status !== "running" && store.cards.get(id).status === card.status) refuse(messageOf(error));
    return recorded();
  }
}

async function workOfSwarm(id: string, call: Call): Promise<Work> {
  const { swarm, repository, git } = repositoryOf(id, call);
  await untilRebuilt(id, call);
  const tip = await git.tipOf(branchOf(swarm));
  return tip
    ? { git, from: await startOfDiff(tip, { swarm, repository, git, store: call.store }), to: tip }
    : undefined;
}
