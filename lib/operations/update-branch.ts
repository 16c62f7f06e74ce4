import { blankCandidate } from "../board/candidate";
import { refuse } from "../board/refusal";
import { branchOf, type Repository, type Swarm } from "../board/swarm";
import { list, shorten } from "../board/words";
import { standingChecksOf } from "../store/checks";
import type { Transaction } from "../store/transaction";
import { lock } from "../system/locks";
import { advanceBranch } from "../workspaces/git/branches";
import { makeCommit, mergeTrees } from "../workspaces/git/commits";
import type { Git } from "../workspaces/git/git";
import { type Call, change, type Handler } from "./call";
import { repositoryOf } from "./candidates";
import { untilRebuilt } from "./drop/handlers";
import { isUpdating, UPDATE_SUBJECT } from "./drop/plan-drop";
import { addRepairCard, usualProfileOf } from "./repair-card";
import { swarmResult } from "./swarm-view";

/** What prevents the base's commits from merging automatically, in the words that a worker is given. */
interface Obstacle {
  task: string;
  check?: string;
}

const TOLD_CHARACTERS = 4000;

export const updateSwarm: Handler<"updateSwarm"> = async ({ id, from: named, profile }, call) => {
  const { swarm, repository, git } = repositoryOf(id, call);
  const from =
    named ?? repository.branch ?? swarm.base ?? refuse("The swarm was cut from no branch. Name the one to bring in.");
  const brings =
    (await git.resolve(`${from}^{commit}`)) ?? refuse(`The repository has no branch, tag or commit "${from}".`);
  const brought = await bringIn(id, { from, brings, profile, isBase: true }, call);
  return { from, ...brought, swarm: await swarmResult(id, call) };
};

/** Merges a commit into a swarm's branch if every check passes on the result, and otherwise adds a card to do that. */
export async function bringIn(
  id: string,
  { from, brings, profile, isBase }: { from: string; brings: string; profile?: string; isBase: boolean },
  call: Call,
): Promise<{ commits: number; cardId: string | null }> {
  const { swarm, repository, git } = repositoryOf(id, call);
  const release = await lock(`update ${id}`, call.signal);
  try {
    await untilRebuilt(id, call);
    requireNoneUnderWay(swarm, call);
    for (;;) {
      const tip = (await git.tipOf(branchOf(swarm))) ?? (await createBranch(swarm, repository, git));
      const commits = Number(await git.run(["rev-list", "--count", `${tip}..${brings}`]));
      if (commits === 0) return { commits, cardId: null };
      const merged = await tryMerge({ tip, brings, from }, { swarm, repository, git }, call);
      if (typeof merged === "string" && !(await advanceBranch(git, branchOf(swarm), tip, merged))) continue;
      const cardId = await change(call, (tx) => {
        const next = {
          ...tx.store.swarms.get(id),
          ...(isBase && { repository: { ...repository, updatedTo: brings } }),
        };
        tx.changeSwarm({
          next,
          type: "swarm.updated",
          data: { from, commit: brings, commits, clean: typeof merged === "string" },
        });
        return typeof merged === "string" ? null : addCard(tx, next, { ...merged, tip, brings, from, profile }, call);
      });
      return { commits, cardId };
    }
  } finally {
    release();
  }
}

function requireNoneUnderWay({ id }: Swarm, { store }: Call): void {
  const open = store.cards.ofSwarm(id).find((card) => isUpdating(card, store));
  if (open)
    refuse(
      `The card "${open.key}" is bringing in an earlier update, and is ${open.status}. See it through, or drop it.`,
    );
}

async function createBranch(swarm: Swarm, { commit }: Repository, git: Git): Promise<string> {
  await git.run(["branch", "--no-track", branchOf(swarm), commit]);
  return commit;
}

/** Gives the merged commit, once every check has passed on it. */
async function tryMerge(
  { tip, brings, from }: Record<"tip" | "brings" | "from", string>,
  { swarm, repository, git }: { swarm: Swarm; repository: Repository; git: Git },
  { store, dispatcher, signal }: Call,
): Promise<string | Obstacle> {
  const tree = await mergeTrees(git, tip, brings);
  if (Array.isArray(tree)) {
    const resolve =
      "The merge is open in your worktree, with every conflict marked. Resolve them all, keeping the intent of both sides.";
    return { task: `They conflict with the swarm's work in ${list(tree, 20)}. ${resolve}` };
  }
  const commit = await makeCommit(git, { tree, parents: [tip, brings], message: `${UPDATE_SUBJECT} ${from}` });
  for (const check of standingChecksOf(swarm.id, store).filter(({ isWaived }) => !isWaived)) {
    const error = await dispatcher.checks.checkCommit(check, commit, repository, signal);
    const mend = "They are merged in your worktree. Make the two work together, keeping the intent of both.";
    if (error) return { task: `${mend} As it is, the check ${shorten(error, TOLD_CHARACTERS)}`, check: check.command };
  }
  return commit;
}

/** With no profile to do it, the card does nothing, and so fails with its worktree ready for a person. */
function addCard(
  tx: Transaction,
  swarm: Swarm,
  {
    task,
    check,
    tip,
    brings,
    from,
    profile,
  }: Obstacle & Record<"tip" | "brings" | "from", string> & { profile?: string },
  call: Call,
): string {
  const worker = profile ?? usualProfileOf(swarm, call);
  const prompt = `Bring the new commits of ${from} into the swarm's branch. ${task}`;
  const planned = { key: "update", title: `${UPDATE_SUBJECT} ${from}`, prompt, check };
  const { id } = addRepairCard(tx, swarm, { ...planned, ...(worker ? { profile: worker } : { run: "true" }) }, call);
  tx.write.commits.save({ ...blankCandidate(id, tip), brings });
  return id;
}
