import { messageOf, Refusal, refuse } from "../board/refusal";
import { branchOf, type Repository, type Swarm } from "../board/swarm";
import { count } from "../board/words";
import { newId } from "../system/ids";
import { diffBetween, NO_CHANGES } from "../workspaces/git/diff";
import { Git } from "../workspaces/git/git";
import { mergeInto, pushBranch } from "../workspaces/git/land";
import { targetOf, worktreeOf } from "../workspaces/workspace";
import { type Call, change, type Handlers } from "./call";
import { requireOutput } from "./rights";
import { swarmResult } from "./swarm-view";

export const changeHandlers = {
  async getCardDiff({ id }, call) {
    const { store, home } = call;
    const card = store.cards.get(id);
    const { swarm, git } = repositoryOf(card.swarmId, call);
    const worktree = worktreeOf(swarm, id, git, home);
    const recorded = async () => {
      const commits = store.commits.ofCard(id);
      return commits ? diffBetween(git, commits.base, commits.head) : NO_CHANGES;
    };
    // The worktree has the latest of a worker's or a person's edits, except while a check, a review or a merge has it.
    const isInUse = worktree.awaitsRollback() || (card.status === "running" && card.step !== "work");
    if (card.status === "done" || isInUse || !worktree.isReady()) return recorded();
    try {
      const heads = (await worktree.isMerging()) ? ["HEAD", "MERGE_HEAD"] : ["HEAD"];
      const target = await git.tipOf(targetOf(swarm, card));
      if (!target) return await recorded();
      const base = await worktree.git.run(["merge-base", target, ...heads]);
      return await diffBetween(git, base, await worktree.snapshot());
    } catch (error) {
      // A live run may have moved files from under git, or merged them and removed the worktree.
      if (card.status !== "running" && store.cards.get(id).status === card.status) refuse(messageOf(error));
      return recorded();
    }
  },

  async getSwarmDiff({ id }, call) {
    const { swarm, repository, git } = repositoryOf(id, call);
    const tip = await git.tipOf(branchOf(swarm));
    return tip ? diffBetween(git, repository.commit, tip) : NO_CHANGES;
  },

  async mergeSwarm({ id, into: named, push, partial }, call) {
    const { swarm, repository } = repositoryOf(id, call);
    // A caller who hangs up must not leave the user's checkout half moved.
    const git = Git.of(repository, { env: call.env });
    if (named && push) throw new Refusal("bad_input", 'Give "into" to merge or "push" to push, and not both.');
    if (swarm.status !== "done" && !partial) {
      const done = count(call.store.swarms.countCards(id).done, "done card");
      refuse(
        `The swarm "${swarm.title}" is not done. To take the work of its ${done} all the same, ask for a partial merge.`,
      );
    }
    const branch = branchOf(swarm);
    const work = await git.tipOf(branch);
    if (!work && call.store.commits.countOfSwarm(id).merged === 0)
      refuse("There is nothing to merge: no done card changed a file.");
    if (!work) refuse(`There is nothing to merge: the repository has no branch ${branch}.`);
    if (work === repository.commit) refuse(`There is nothing to merge: ${branch} has no work on it.`);

    const into = push
      ? `${push}/${branch}`
      : (named ?? repository.branch ?? (await git.run(["branch", "--show-current"])));
    if (!into) refuse("No branch is checked out. Name the one to merge into.");
    if (push) await pushBranch(git, push, branch, work);
    else await mergeInto(git, into, work, `Merge ${branch}: ${swarm.title}`, call.home.scratch(newId()));
    await change(call, (tx) => tx.record("swarm.merged", id, null, { into, pushed: Boolean(push), commit: work }));
    return swarmResult(id, call);
  },
} satisfies Partial<Handlers>;

function repositoryOf(swarmId: string, call: Call): { swarm: Swarm; repository: Repository; git: Git } {
  requireOutput(swarmId, call);
  const swarm = call.store.swarms.get(swarmId);
  const { repository } = swarm;
  if (repository) return { swarm, repository, git: Git.of(repository, call) };
  if (swarm.status === "draft") refuse(`"${swarm.title}" is a draft, so it has no branch yet.`);
  return refuse(
    `"${swarm.title}" does not work in git worktrees, so it has no branch. Its plan can set "workspace: worktree".`,
  );
}
