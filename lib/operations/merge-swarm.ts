import { type Card, hasEnded } from "../board/card";
import { holdsMerge, isFlagged } from "../board/flag";
import { OutOfDate } from "../board/out-of-date";
import { Refusal, refuse } from "../board/refusal";
import { branchOf, OVER, type Repository, type Swarm } from "../board/swarm";
import { count, firstLine, list, shellWord, shorten } from "../board/words";
import type { InputOf } from "../contract";
import { standingChecksOf, stands } from "../store/checks";
import { workBeneath } from "../store/earlier-work";
import type { Store } from "../store/store";
import { lock } from "../system/locks";
import { Git } from "../workspaces/git/git";
import { land, planLanding, Unmergeable } from "../workspaces/git/land";
import { pushBranch } from "../workspaces/git/push";
import { signBranch, signsCommits } from "../workspaces/git/signing";
import { type Call, change, type Handler } from "./call";
import { repositoryOf } from "./candidates";
import { looseCardsIn, requireCurrentBeneath } from "./chains";
import { lastMovedAt, swarmResult } from "./swarm-view";

const OFFER_UPDATE = "To bring in its new commits, with a card that mends this:";

/** A swarm's work, on its way to one of the user's branches. */
interface Delivery {
  swarm: Swarm;
  repository: Repository;
  git: Git;
  work: string;
  request: InputOf<"mergeSwarm">;
}

/** The swarm's commit that the target now has, and the address that a remote printed. */
interface Delivered {
  commit: string;
  url?: string;
}

class FailedCheck extends Unmergeable {
  constructor(
    readonly reason: string,
    readonly output: string,
  ) {
    super(`${reason} ${output}`);
  }
}

/** Asking twice is harmless: the second waits for the first, and finds the work there. */
export const mergeSwarm: Handler<"mergeSwarm"> = async (request, call) => {
  const { id, into: named, push, partial } = request;
  const { swarm, repository } = await onceChecked(id, call);
  if (named && push) throw new Refusal("bad_input", 'Give "into" to merge or "push" to push, and not both.');
  requireUnflagged(swarm, call);
  if (swarm.status !== "done" && !partial) {
    const done = count(call.store.swarms.countCards(id).done, "done card");
    refuse(
      `The swarm "${swarm.title}" is not done. To take the work of its ${done} all the same, ask for a partial merge: \`muster merge ${id} --partial\`.`,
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
    // Check again, because a card may have been merged meanwhile. Its flags were recorded before its work reached the
    // branch.
    requireUnflagged(swarm, call);
    const { commit, url } = await (push ? pushTo(push, delivery, call) : mergeInto(into, delivery, call)).catch(
      (error) => {
        if (!(error instanceof Unmergeable)) throw error;
        const from = into === repository.branch ? "" : ` --from ${shellWord(into)}`;
        const { reason, output } = error instanceof FailedCheck ? error : { reason: error.message, output: null };
        throw new OutOfDate(
          { from: into, reason, output },
          `${error.message}\n${OFFER_UPDATE} muster update ${id}${from}`,
        );
      },
    );
    const [last] = call.store.events.ofType("swarm.merged", id);
    const isKnown = last?.data.commit === commit && last.data.into === into && lastMovedAt(id, call.store) <= last.at;
    const brought = [id, ...(push ? [] : await looseCardsIn(commit, swarm, git, call.store))];
    if (!isKnown)
      await change(call, (tx) => {
        for (const each of brought) tx.record("swarm.merged", each, null, { into, pushed: Boolean(push), commit, url });
      });
  } finally {
    release();
    if (OVER.includes(swarm.status)) call.dispatcher.checkouts.discardThoseOf(id);
  }
  return swarmResult(id, call);
};

/** The swarm and its repository, once no final check or drop is under way on its branch. */
export async function onceChecked(id: string, call: Call): Promise<ReturnType<typeof repositoryOf>> {
  repositoryOf(id, call);
  call.dispatcher.serve(id);
  await call.dispatcher.changed.until(() => !isBeingChecked(call.store.swarms.get(id)), call.signal);
  return repositoryOf(id, call);
}

function isBeingChecked({ status, finalCheck, rebuilding }: Swarm): boolean {
  return rebuilding || (status === "running" && finalCheck === "running");
}

export async function workOf(swarm: Swarm, repository: Repository, git: Git, { store }: Call): Promise<string> {
  const branch = branchOf(swarm);
  const work = await git.tipOf(branch);
  if (!work && store.commits.countOfSwarm(swarm.id).merged === 0)
    refuse("There is nothing to merge: no done card changed a file.");
  if (!work) refuse(`There is nothing to merge: the repository has no branch ${branch}.`);
  if (work === repository.commit) refuse(`There is nothing to merge: ${branch} has no work on it.`);
  await requireCurrentBeneath(swarm, work, git, store);
  return work;
}

async function mergeInto(branch: string, delivery: Delivery, call: Call): Promise<Delivered> {
  const { swarm, repository, git, work, request } = delivery;
  const target = { branch, from: await git.tipOf(branch) };
  const message = `Merge ${branchOf(swarm)}: ${swarm.title}`;
  const landing = await planLanding(git, target, { work, message });
  if (!landing) return { commit: work };
  await requireSeen(delivery);
  if (request.check !== false) await requireChecksPass(landing.to, branch, delivery, call);
  call.signal.throwIfAborted();
  await requireNotDropped(delivery, call);
  if (!(await signsCommits(git))) return land(git, landing).then(() => ({ commit: work }));
  const signed = await signBranch(git, branchOf(swarm), work, [repository.commit, target.from ?? repository.commit]);
  const signedLanding = await planLanding(git, target, { work: signed, message, signed: true });
  if (signedLanding) await land(git, signedLanding);
  return { commit: signed };
}

async function pushTo(remote: string, delivery: Delivery, call: Call): Promise<Delivered> {
  const { store } = call;
  await requireNotDropped(delivery, call);
  const { swarm, repository, git, work } = delivery;
  await requireSeen(delivery);
  const pushed = await git.resolve(`refs/remotes/${remote}/${branchOf(swarm)}`);
  const published = [repository.commit, pushed ?? repository.commit];
  const commit = (await signsCommits(git)) ? await signBranch(git, branchOf(swarm), work, published) : work;
  const last = store.events
    .ofType("swarm.merged", swarm.id)
    .find(({ data }) => data.into === `${remote}/${branchOf(swarm)}`);
  return { commit, url: await pushBranch(git, remote, branchOf(swarm), commit, last && String(last.data.commit)) };
}

/** A card may have been dropped while the checks ran, which can take minutes. */
async function requireNotDropped({ swarm, git, work }: Delivery, { store }: Call): Promise<void> {
  const tip = await git.tipOf(branchOf(swarm));
  if (tip && (await git.contains(tip, work)) && !store.swarms.get(swarm.id).rebuilding) return;
  refuse("A card was dropped meanwhile, so nothing was changed. Merge again.");
}

/** Trees are compared, because signing gives the same files another commit. */
async function requireSeen({ git, work, request: { commit } }: Delivery): Promise<void> {
  if (commit === undefined || (await git.resolve(`${commit}^{tree}`)) === (await git.treeOf(work))) return;
  refuse("More work has reached the swarm's branch since you saw it. Read its diff again.");
}

/** Each distinct check that a done card has passed runs once, unless it has passed on this very commit. */
async function requireChecksPass(commit: string, branch: string, { swarm, repository }: Delivery, call: Call) {
  const { store, dispatcher, signal } = call;
  // Withheld changes that a person has since accepted are in force now, and no check has run with them.
  const isAltered = store.cards
    .withFlags(swarm.id)
    .some(({ flags }) => flags?.some(({ withheld }) => withheld?.length));
  const beneath = workBeneath(swarm, store).flatMap((work) => (work.swarm.loose ? work.swarm.id : []));
  const checks = new Map(
    [...beneath, swarm.id].flatMap((id) => standingChecksOf(id, store)).map((check) => [check.key, check]),
  );
  for (const check of checks.values()) {
    if (check.isWaived || (!isAltered && stands(check, commit, store))) continue;
    const error = await dispatcher.checks.checkCommit(check, commit, repository, signal);
    const keys = check.holders.map(({ card }) => `"${card.key}"`);
    if (error)
      throw new FailedCheck(
        `The check of ${list(keys)} fails on what ${branch} would become, so nothing was changed.`,
        error,
      );
  }
}

/**
 * The cards whose work is on the branch, and whose flags hold the merge. A loose card's branch includes the work that
 * it came after.
 */
export function flaggedOnBranch(swarm: Swarm, store: Store): Card[] {
  // Its work may be on the branch although it is not done: it is being followed up, or its merge is not on record yet.
  const isOnBranch = ({ id, status, step, dropped }: Card) =>
    !dropped &&
    (store.commits.wasMerged(id) || (step === "merge" && !hasEnded(status) && store.commits.ofCard(id)?.landed));
  const swarmIds = new Set([swarm.id, ...workBeneath(swarm, store).map((work) => work.swarm.id)]);
  return [...swarmIds]
    .flatMap((id) => store.cards.withFlags(id))
    .filter((card) => isFlagged(card) || (card.flags?.some(holdsMerge) && isOnBranch(card)));
}

function requireUnflagged(swarm: Swarm, { store }: Call): void {
  const flagged = flaggedOnBranch(swarm, store);
  if (flagged.length === 0) return;
  const lines = flagged.map(
    ({ key, flags }) => `  ${key}: ${shorten(firstLine(flags?.find(holdsMerge)?.text ?? ""), 300)}`,
  );
  const advice = "Settle each with `muster approve CARD`, `muster request-changes CARD TEXT` or `muster drop CARD`.";
  refuse(
    [
      `Nothing was merged, because of the flags on ${count(flagged.length, "card")}. ${advice}`,
      ...lines.slice(0, 20),
    ].join("\n"),
  );
}
