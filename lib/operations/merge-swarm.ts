import { groupBy } from "../board/lists";
import { messageOf, Refusal, refuse } from "../board/refusal";
import { branchOf, OVER, type Repository, type Swarm } from "../board/swarm";
import { count, list } from "../board/words";
import type { InputOf } from "../contract";
import { checkOf, hasPassed } from "../store/checks";
import { lock } from "../system/locks";
import { Git } from "../workspaces/git/git";
import { land, planLanding, pushBranch } from "../workspaces/git/land";
import { signBranch, signsCommits } from "../workspaces/git/signing";
import { type Call, change, type Handler } from "./call";
import { repositoryOf } from "./candidates";
import { swarmResult } from "./swarm-view";

/** A swarm's work, on its way to one of the user's branches. */
interface Delivery {
  swarm: Swarm;
  repository: Repository;
  git: Git;
  work: string;
  request: InputOf<"mergeSwarm">;
}

/** Asking twice is harmless: the second waits for the first, and finds the work there. */
export const mergeSwarm: Handler<"mergeSwarm"> = async (request, call) => {
  const { id, into: named, push, partial } = request;
  const { swarm, repository } = repositoryOf(id, call);
  if (named && push) throw new Refusal("bad_input", 'Give "into" to merge or "push" to push, and not both.');
  if (swarm.status !== "done" && !partial) {
    const done = count(call.store.swarms.countCards(id).done, "done card");
    refuse(
      `The swarm "${swarm.title}" is not done. To take the work of its ${done} all the same, ask for a partial merge.`,
    );
  }
  // A caller who hangs up must not leave the user's checkout half moved.
  const git = Git.of(repository, { env: call.env });
  const into = push
    ? `${push}/${branchOf(swarm)}`
    : (named ?? repository.branch ?? (await git.run(["branch", "--show-current"])));
  if (!into) refuse("No branch is checked out. Name the one to merge into.");

  const release = await lock(`land ${repository.root} ${into}`, call.signal);
  try {
    const delivery = { swarm, repository, git, request, work: await workOf(swarm, repository, git, call) };
    const commit = await (push ? pushTo(push, delivery) : mergeInto(into, delivery, call));
    const [last] = call.store.events.ofType("swarm.merged", id);
    const isKnown =
      last?.data.commit === commit && last.data.into === into && call.store.cards.lastDoneAt(id) <= last.at;
    if (!isKnown)
      await change(call, (tx) => tx.record("swarm.merged", id, null, { into, pushed: Boolean(push), commit }));
  } finally {
    release();
    if (OVER.includes(swarm.status)) call.dispatcher.checkouts.discardThoseOf(id);
  }
  return swarmResult(id, call);
};

async function workOf(swarm: Swarm, repository: Repository, git: Git, { store }: Call): Promise<string> {
  const branch = branchOf(swarm);
  const work = await git.tipOf(branch);
  if (!work && store.commits.countOfSwarm(swarm.id).merged === 0)
    refuse("There is nothing to merge: no done card changed a file.");
  if (!work) refuse(`There is nothing to merge: the repository has no branch ${branch}.`);
  if (work === repository.commit) refuse(`There is nothing to merge: ${branch} has no work on it.`);
  return work;
}

/** Returns the swarm's commit that the branch now has. */
async function mergeInto(branch: string, delivery: Delivery, call: Call): Promise<string> {
  const { swarm, repository, git, work, request } = delivery;
  const target = { branch, from: await git.tipOf(branch) };
  const message = `Merge ${branchOf(swarm)}: ${swarm.title}`;
  const landing = await planLanding(git, target, { work, message });
  if (!landing) return work;
  await requireSeen(delivery);
  if (request.check !== false) await requireChecksPass(landing.to, branch, delivery, call);
  call.signal.throwIfAborted();
  if (!(await signsCommits(git))) return land(git, landing).then(() => work);
  const signed = await signBranch(git, branchOf(swarm), work, [repository.commit, target.from ?? repository.commit]);
  const signedLanding = await planLanding(git, target, { work: signed, message, signed: true });
  if (signedLanding) await land(git, signedLanding);
  return signed;
}

async function pushTo(remote: string, delivery: Delivery): Promise<string> {
  const { swarm, repository, git, work } = delivery;
  await requireSeen(delivery);
  const pushed = await git.resolve(`refs/remotes/${remote}/${branchOf(swarm)}`);
  const published = [repository.commit, pushed ?? repository.commit];
  const commit = (await signsCommits(git)) ? await signBranch(git, branchOf(swarm), work, published) : work;
  await pushBranch(git, remote, branchOf(swarm), commit);
  return commit;
}

/** Signing gives the same files another commit. */
async function requireSeen({ git, work, request: { commit } }: Delivery): Promise<void> {
  if (commit === undefined || (await git.resolve(`${commit}^{tree}`)) === (await git.treeOf(work))) return;
  refuse("More work has reached the swarm's branch since you saw it. Read its diff again.");
}

/** Each distinct check that a done card has passed runs once, unless it has passed on this very commit. */
async function requireChecksPass(commit: string, branch: string, { swarm, repository }: Delivery, call: Call) {
  const { store, dispatcher, signal } = call;
  const held = store.cards.ofSwarm(swarm.id).flatMap(({ id, parentId }) => {
    const isHeld = parentId === null && store.commits.wasMerged(id) && !store.commits.ofCard(id)?.unchecked;
    const run = isHeld ? store.runs.ofCard(id).at(-1) : undefined;
    const check = run && checkOf(run, store);
    return check ? [{ run, check }] : [];
  });
  for (const sharers of groupBy(held, ({ check }) => check.key).values()) {
    const last = sharers.at(-1);
    if (!last || sharers.some(({ run, check }) => hasPassed(run.cardId, check, commit, store))) continue;
    const error = await dispatcher
      .checkCommit({ run: last.run, command: last.check.command, repository, commit, signal })
      .catch((cause) => (signal.aborted ? Promise.reject(cause) : messageOf(cause)));
    if (!error) continue;
    const keys = sharers.map(({ run }) => `"${store.cards.get(run.cardId).key}"`);
    refuse(`The check of ${list(keys)} fails on what ${branch} would become, so nothing was changed. ${error}`);
  }
}
