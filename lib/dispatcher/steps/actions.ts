import { handoffOf } from "../../board/handoff";
import { messageOf } from "../../board/refusal";
import { hasWorker, type Outcome } from "../../board/run";
import type { CardStep } from "../../board/steps";
import type { Runner } from "../../runners/runner";
import { withChildrensResults } from "../../runners/unread-results";
import { outcomeOfError } from "../error-outcome";
import { mergeInTurn } from "../merge-queue/merge-queue";
import { CardBranch } from "./branch";
import { verdictIn } from "./review";
import { enter, type RunContext } from "./run-context";
import { verifyCheck, verifyOutput, verifyOwns } from "./verify";

/** What one run does at each of its card's steps. A step that goes well gives the outcome `handed_off`. */
export class StepActions implements Record<CardStep, () => Promise<Outcome>> {
  private readonly branch?: CardBranch;
  private handoff = handoffOf("");
  /** The commit that passed the check. */
  private checked?: string;

  constructor(
    private readonly runner: Runner,
    private readonly context: RunContext,
  ) {
    const { swarm } = context;
    if (swarm.repository) this.branch = new CardBranch(context, swarm, swarm.repository);
  }

  /** Takes up what earlier runs left, and says which step comes first. */
  async resume(): Promise<CardStep> {
    const { branch, context } = this;
    const {
      card,
      store,
      live,
      job: { run },
    } = context;
    if (hasWorker(run)) return run.purpose;
    // Without a worktree, the files to check are only on the machine of an earlier run.
    if (!branch && live.remote && run.machine === null && run.profile.check !== null) {
      await enter("working", context);
      return "work";
    }
    this.handoff = store.handoffs.latestOf(card.id) ?? this.handoff;
    // An earlier try at merging may have put a commit on record and not yet checked it.
    if (store.runs.ofCard(card.id).at(-2)?.stage !== "merging") this.checked = store.commits.ofCard(card.id)?.head;
    if (branch && (card.step !== "merge" || branch.isOpen() || !(await branch.isMerged()))) {
      // What has changed in the worktree meanwhile is a person's doing, and is kept.
      await branch.open();
      await branch.save(this.handoff);
    }
    return card.step;
  }

  async work(): Promise<Outcome> {
    const { branch, context } = this;
    const { job } = context;
    if (branch && job.run.stage === "setup") {
      await branch.open();
      await branch.catchUp();
      await branch.send({ forWork: true });
      await enter("working", context);
    }
    const outcome = await this.runner
      .run(job)
      .then((result) => withChildrensResults(result, job.children))
      .catch((error) => outcomeOfError(error, context.store));
    if (outcome.kind === "handed_off") {
      this.handoff = outcome.handoff;
      // If a shutdown cuts the commit short, the handoff still goes on record, and the next run commits the files.
      await branch?.save(outcome.handoff).catch((error) => {
        if (!job.signal.aborted || context.live.remote) throw error;
      });
    } else {
      await branch
        ?.save()
        .catch((error) => job.notice(`Its work so far is in its worktree, but not committed. ${messageOf(error)}`));
    }
    return outcome;
  }

  async check(): Promise<Outcome> {
    const { branch, handoff, context } = this;
    await branch?.requireResolved();
    await branch?.requireCommitted();
    if (branch) await verifyOwns(await branch.changedFiles(), context);
    await verifyOutput(handoff, context);
    const verify = () => verifyCheck(handoff, context);
    if (context.job.run.profile.check !== null) await (branch ? branch.withRollback(verify) : verify());
    this.checked = context.store.commits.ofCard(context.card.id)?.head;
    return { kind: "handed_off", handoff };
  }

  async review(): Promise<Outcome> {
    const { branch, context } = this;
    const run = () => this.runner.run(context.job).then(verdictIn);
    if (!branch) return run();
    // An external reviewer outlasts a restart, and has the worktree still.
    if (context.job.run.stage !== "setup") return run().finally(() => branch.open());
    await branch.open();
    return branch.withRollbackForReview(() => enter("working", context).then(run));
  }

  async merge(): Promise<Outcome> {
    const { branch, handoff } = this;
    if (branch && !(await branch.isMerged())) {
      await branch.requireResolved();
      await mergeInTurn({ branch, handoff, checked: this.checked }, this.context);
    }
    await branch?.close();
    return { kind: "handed_off", handoff, merged: true };
  }
}
