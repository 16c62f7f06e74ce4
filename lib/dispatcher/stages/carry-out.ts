import type { Handoff } from "../../board/handoff";
import { handoffOf } from "../../board/handoff";
import { messageOf } from "../../board/refusal";
import { hasWorker, type Outcome } from "../../board/run";
import { passCard, submitCard } from "../../board/steps";
import type { Runner } from "../../runners/runner";
import { withChildrensResults } from "../../runners/unread-results";
import { outcomeOfError } from "../mishap";
import { CardBranch } from "./branch";
import { verdictIn } from "./review";
import { enter, needsAttention, Setback, type Stage } from "./stage";
import { verifyCheck, verifyOutput, verifyOwns } from "./verify";

/**
 * Takes a run from its card's step as far as it can go: work, commit, check, merge. A review is a run of its own. Each
 * step is on record before it begins, so work that was handed off is never done again for a crash.
 */
export async function carryOut(runner: Runner, stage: Stage): Promise<Outcome> {
  const { card, swarm, store } = stage;
  const branch = swarm.repository ? new CardBranch(stage, swarm, swarm.repository) : undefined;
  try {
    // A card that has lost its files is worked again at its step of checking, and a restart may find it so.
    if (card.step === "work" || (card.step === "check" && hasWorker(stage.job.run)))
      return await work(runner, branch, stage);
    if (card.step === "review") return await review(runner, branch, stage);
    if (hasLostItsFiles(branch, stage)) return await enter("working", stage).then(() => work(runner, branch, stage));
    return await resume(store.handoffs.latestOf(card.id) ?? handoffOf(""), branch, stage);
  } catch (error) {
    if (error instanceof Setback) return error.outcome;
    if (stage.live.stage !== "merging") throw error;
    // The work has passed, and doing it again would not help.
    return needsAttention(`It cannot be merged. Mend the cause, then retry. ${messageOf(error)}`).outcome;
  }
}

/** Without a worktree, what a check is to look at is only on the machine of an earlier run. */
function hasLostItsFiles(branch: CardBranch | undefined, { live, job: { run } }: Stage): boolean {
  return !branch && live.remote !== undefined && run.machine === null && run.profile.check !== null;
}

async function work(runner: Runner, branch: CardBranch | undefined, stage: Stage): Promise<Outcome> {
  const { card, job } = stage;
  if (branch && job.run.stage === "setup") {
    await branch.open();
    await branch.catchUp();
    await branch.send({ forWork: true });
    await enter("working", stage);
  }
  const outcome = await runner
    .run(job)
    .then((result) => withChildrensResults(result, job.children))
    .catch((error) => outcomeOfError(error, stage.store));
  if (outcome.kind !== "handed_off") {
    await branch
      ?.save()
      .catch((error) => job.notice(`Its work so far is in its worktree, but not committed. ${messageOf(error)}`));
    return outcome;
  }
  const { handoff } = outcome;
  if (!branch && !card.output && job.run.profile.check === null) return outcome;
  await branch?.save(handoff);
  await enter("checking", stage, submitCard, (tx) => tx.store.handoffs.save(card.id, handoff));
  return check(handoff, branch, stage);
}

async function review(runner: Runner, branch: CardBranch | undefined, stage: Stage): Promise<Outcome> {
  const run = () => runner.run(stage.job).then(verdictIn);
  if (!branch) return run();
  // An external reviewer outlasts a restart, and has the worktree still.
  if (stage.job.run.stage !== "setup") return run().finally(() => branch.open());
  await branch.open();
  return branch.lendToReviewer(() => enter("working", stage).then(run));
}

/** What has changed in the worktree meanwhile is a person's doing, and is kept. */
async function resume(handoff: Handoff, branch: CardBranch | undefined, stage: Stage): Promise<Outcome> {
  const { card, store } = stage;
  const checked = store.commits.ofCard(card.id)?.head;
  const previous = store.runs.ofCard(card.id).at(-2);
  if (branch && (branch.isOpen() || !(await branch.isMerged()) || card.step === "check")) {
    await branch.open();
    await branch.save(handoff);
  }
  if (card.step === "check" || !branch) return check(handoff, branch, stage);
  // An earlier try at merging may have put a commit on record and not yet checked it.
  return merge(handoff, branch, previous?.stage === "merging" ? undefined : checked);
}

async function check(handoff: Handoff, branch: CardBranch | undefined, stage: Stage): Promise<Outcome> {
  const { card, store } = stage;
  await branch?.requireResolved();
  await branch?.requireCommitted();
  if (branch) await verifyOwns(await branch.changedFiles(), stage);
  await verifyOutput(handoff, stage);
  const verify = () => verifyCheck(handoff, stage);
  if (stage.job.run.profile.check !== null) await (branch ? branch.lend(verify) : verify());
  if (!branch || card.review !== null) return { kind: "handed_off", handoff };
  await enter("merging", stage, passCard);
  return merge(handoff, branch, store.commits.ofCard(card.id)?.head);
}

async function merge(handoff: Handoff, branch: CardBranch, checked: string | undefined): Promise<Outcome> {
  if (!(await branch.isMerged())) {
    await branch.requireResolved();
    await branch.merge(handoff, checked);
  }
  await branch.close();
  return { kind: "handed_off", handoff, merged: true };
}
