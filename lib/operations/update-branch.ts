import { blankCandidate } from "../board/candidate";
import { mayWrite } from "../board/delegation";
import { groupBy, maxBy } from "../board/lists";
import { findProfile } from "../board/profile";
import { refuse } from "../board/refusal";
import { branchOf, type Repository, type Swarm } from "../board/swarm";
import { list, shorten } from "../board/words";
import { cardOf } from "../plan/records";
import { standingChecksOf } from "../store/checks";
import type { Transaction } from "../store/transaction";
import { newId } from "../system/ids";
import { lock } from "../system/locks";
import { advanceBranch } from "../workspaces/git/branches";
import { makeCommit, mergeTrees } from "../workspaces/git/commits";
import type { Git } from "../workspaces/git/git";
import { type Call, change, type Handler } from "./call";
import { repositoryOf } from "./candidates";
import { untilRebuilt } from "./drop/handlers";
import { UPDATE_SUBJECT } from "./drop/plan-drop";
import { admit, policyIn } from "./staffing";
import { swarmResult } from "./swarm-view";

/** What keeps the base's commits from going in by themselves, as a worker is told it. */
interface Obstacle {
  task: string;
  check?: string;
}

const TOLD_CHARACTERS = 4000;

export const updateSwarm: Handler<"updateSwarm"> = async ({ id, from: named, profile }, call) => {
  const { swarm, repository, git } = repositoryOf(id, call);
  const from =
    named ?? repository.branch ?? swarm.base ?? refuse("The swarm was cut from no branch. Name the one to bring in.");
  const release = await lock(`update ${id}`, call.signal);
  try {
    await untilRebuilt(id, call);
    const brings =
      (await git.resolve(`${from}^{commit}`)) ?? refuse(`The repository has no branch, tag or commit "${from}".`);
    requireNoneUnderWay(swarm, call);
    for (;;) {
      const tip = (await git.tipOf(branchOf(swarm))) ?? (await createBranch(swarm, repository, git));
      const commits = Number(await git.run(["rev-list", "--count", `${tip}..${brings}`]));
      const answer = (cardId: string | null) => ({ from, commits, cardId, swarm: swarmResult(id, call) });
      if (commits === 0) return answer(null);
      const merged = await tryMerge({ tip, brings, from }, { swarm, repository, git }, call);
      if (typeof merged === "string" && !(await advanceBranch(git, branchOf(swarm), tip, merged))) continue;
      const cardId = await change(call, (tx) => {
        const next = { ...tx.store.swarms.get(id), repository: { ...repository, updatedTo: brings } };
        tx.changeSwarm({
          next,
          type: "swarm.updated",
          data: { from, commit: brings, commits, clean: typeof merged === "string" },
        });
        return typeof merged === "string" ? null : addCard(tx, next, { ...merged, tip, brings, from, profile }, call);
      });
      return answer(cardId);
    }
  } finally {
    release();
  }
};

function requireNoneUnderWay({ id }: Swarm, { store }: Call): void {
  const open = store.cards
    .ofSwarm(id)
    .find((card) => card.status !== "done" && !card.dropped && store.commits.ofCard(card.id)?.brings);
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
  const { cards, phases } = tx.store;
  const policy = policyIn(swarm, call);
  const able = cards.ofSwarm(swarm.id).filter((card) => {
    const its = findProfile(policy, card.profile);
    return its && (mayWrite(its, policy) || its.kind !== "model");
  });
  const commonest = maxBy([...groupBy(able, (card) => card.profile)], ([, users]) => users.length)?.[0];
  const worker = profile ?? commonest ?? swarm.profile;
  const position = cards.nextPosition(swarm.id);
  const isTaken = (key: string) => cards.findByKey(swarm.id, key) !== undefined;
  const key = isTaken("update") ? `update-${position + 1}` : "update";
  const phase =
    phases.ofSwarm(swarm.id).findLast(({ openedAt, need }) => openedAt !== null && need === null) ??
    phases.ofSwarm(swarm.id)[0];
  const prompt = `Bring the new commits of ${from} into the swarm's branch. ${task}`;
  const planned = {
    title: `${UPDATE_SUBJECT} ${from}`,
    prompt,
    check,
    ...(worker ? { profile: worker } : { run: "true" }),
  };
  const card = cardOf(planned, swarm, { id: newId(), key, phaseId: phase?.id ?? "", position }, "queued", tx.now);
  tx.addCard(card, []);
  tx.write.commits.save({ ...blankCandidate(card.id, tip), brings });
  admit(tx, [card], swarm, call);
  return card.id;
}
