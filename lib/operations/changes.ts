import { startOf } from "../board/candidate";
import { messageOf, refuse } from "../board/refusal";
import { branchOf } from "../board/swarm";
import { diffBetween, NO_CHANGES } from "../workspaces/git/diff";
import { targetOf, worktreeOf } from "../workspaces/workspace";
import type { Handlers } from "./call";
import { repositoryOf, showForReview } from "./candidates";
import { untilRebuilt } from "./drop/handlers";
import { diffOfItems } from "./fan-out/diff";
import { makersOf } from "./fan-out/family";
import { mergeSwarm } from "./merge-swarm";
import { startOfDiff } from "./taken-work";

export const changeHandlers = {
  async getCardDiff({ id: asked, path }, call) {
    const { store, home } = call;
    const named = store.cards.get(asked);
    const card = (named.bestOf !== null && makersOf(named, store)[0]) || named;
    const { id } = card;
    const { swarm, git } = repositoryOf(card.swarmId, call);
    const worktree = worktreeOf(swarm, id, git, home);
    const candidate = store.commits.ofCard(id);
    const recorded = async () => {
      const latest = store.commits.ofCard(id);
      return latest ? diffBetween(git, startOf(latest), latest.head, path) : NO_CHANGES;
    };
    if (card.each !== null) return diffOfItems(makersOf(card, store), path, git, store);
    if (card.status === "done")
      return store.commits.wasMerged(id) || card.role === "candidate" ? recorded() : NO_CHANGES;
    if (card.status === "review" && candidate)
      return diffBetween(git, startOf(candidate), await showForReview(card, candidate, worktree, call), path);
    // The worktree has the latest of a worker's or a person's edits, except while a check, a review or a merge is under way.
    const isInUse = worktree.awaitsRollback() || (card.status === "running" && card.step !== "work");
    if (isInUse || !worktree.isReady()) return recorded();
    try {
      const target = await git.tipOf(targetOf(swarm, card));
      if (!target) return await recorded();
      const base = await worktree.baseOn([target, candidate?.base ?? target]);
      const start = candidate?.base === base ? startOf(candidate) : base;
      return { ...(await diffBetween(git, start, await worktree.sharedSnapshot(base), path)), commit: null };
    } catch (error) {
      // A live run may have moved files from under git, or merged them and removed the worktree.
      if (card.status !== "running" && store.cards.get(id).status === card.status) refuse(messageOf(error));
      return recorded();
    }
  },

  async getSwarmDiff({ id, path }, call) {
    const { swarm, repository, git } = repositoryOf(id, call);
    await untilRebuilt(id, call);
    const tip = await git.tipOf(branchOf(swarm));
    return tip
      ? diffBetween(git, await startOfDiff(tip, { swarm, repository, git, store: call.store }), tip, path)
      : NO_CHANGES;
  },

  mergeSwarm,
} satisfies Partial<Handlers>;
