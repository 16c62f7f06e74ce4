import type { Handoff } from "../../board/handoff";
import { handoffOf } from "../../board/handoff";
import { messageOf } from "../../board/refusal";
import type { Outcome } from "../../board/run";
import { passCard, submitCard } from "../../board/steps";
import type { Runner } from "../../runners/runner";
import { withChildrensResults } from "../../runners/unread-results";
import { CardBranch } from "./branch";
import { verdictIn } from "./review";
import { enter, Setback, type Stage } from "./stage";
import { verifyCheck, verifyOutput, verifyOwns } from "./verify";

/**
 * Takes a run from its card's step as far as it can go: work, commit, check, merge. A review is a run of its own. Each
 * step is on record before it begins, so work that was handed off is never done again for a crash.
 */
export async function carryOut(runner: Runner, stage: Stage): Promise<Outcome> {
  const { card, store } = stage;
  const swarm = store.swarms.get(card.swarmId);
  const branch = swarm.repository ? new CardBranch(stage, swarm, swarm.repository) : undefined;
  try {
    if (card.step === "work") return await work(runner, branch, stage);
    if (card.step === "review") return await review(runner, branch, stage);
    return await resume(store.handoffs.latestOf(card.id) ?? handoffOf(""), branch, stage);
  } catch (error) {
    if (error instanceof Setback) return error.outcome;
    throw error;
  }
}

async function work(runner: Runner, branch: CardBranch | undefined, stage: Stage): Promise<Outcome> {
  const { card, job } = stage;
  if (branch && job.run.stage === "setup") {
    await branch.open();
    await branch.catchUp();
    await enter("working", stage);
  }
  const outcome = await runner
    .run(job)
    .then((result) => withChildrensResults(result, job.children))
    .catch((error): Outcome => ({ kind: "failed", error: messageOf(error) }));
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
  if (branch && stage.job.run.stage === "setup") {
    await branch.open();
    await branch.tidy();
    await enter("working", stage);
  }
  return verdictIn(await runner.run(stage.job).finally(() => branch?.tidy()));
}

/** What has changed in the worktree meanwhile is a person's doing and is kept, unless it is what a crash left. */
async function resume(handoff: Handoff, branch: CardBranch | undefined, stage: Stage): Promise<Outcome> {
  const { card, store } = stage;
  const checked = store.commits.ofCard(card.id)?.head;
  const previous = store.runs.ofCard(card.id).at(-2);
  if (branch && (branch.isOpen() || !(await branch.isMerged()) || card.step === "check")) {
    await branch.open();
    await (previous?.outcome === "interrupted" ? branch.tidy() : branch.save(handoff));
  }
  if (card.step === "check" || !branch) return check(handoff, branch, stage);
  // An earlier try at merging may have put a commit on record and not yet checked it.
  return merge(handoff, branch, previous?.stage === "merging" ? undefined : checked);
}

async function check(handoff: Handoff, branch: CardBranch | undefined, stage: Stage): Promise<Outcome> {
  const { card, store } = stage;
  await branch?.requireResolved();
  if (branch) await verifyOwns(await branch.changedFiles(), stage);
  await verifyOutput(handoff, stage);
  await verifyCheck(handoff, stage).finally(() => branch?.tidy());
  if (!branch || card.review !== null) return { kind: "handed_off", handoff };
  await enter("merging", stage, passCard);
  return merge(handoff, branch, store.commits.ofCard(card.id)?.head);
}

async function merge(handoff: Handoff, branch: CardBranch, checked: string | undefined): Promise<Outcome> {
  if (!(await branch.isMerged())) {
    await branch.requireResolved();
    await branch.merge(handoff, checked).finally(() => branch.tidy());
  }
  await branch.close();
  return { kind: "handed_off", handoff, merged: true };
}
