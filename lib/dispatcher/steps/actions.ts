import { handoffOf } from "../../board/handoff";
import { messageOf } from "../../board/refusal";
import { hasWorker, type Outcome } from "../../board/run";
import { type CardStep, STEPS } from "../../board/steps";
import { list } from "../../board/words";
import type { Runner } from "../../runners/runner";
import { withChildrensResults } from "../../runners/unread-results";
import { checksOf } from "../../store/checks";
import { outcomeOfError } from "../error-outcome";
import { mergeCandidate } from "../merge-queue/merge-candidate";
import { CardBranch } from "./branch";
import { checkCandidate } from "./check-candidate";
import { Conflicts } from "./conflict";
import { handInAgain, handInWork, saveUnfinished } from "./hand-in";
import { verdictIn } from "./review";
import { EarlyExit, enter, needsAttention, type RunContext } from "./run-context";
import { noteStart, startOverInScratch, startOverInWorktree } from "./start-over";
import { verifyFiles, verifyInPlace, verifyOutput } from "./verify";

const UNCHECKED =
  "Its command had finished, but the files to check are only on that machine. Retry to run the command again, or mark the card done.";

/** What one run does at each of its card's steps. A step that goes well gives the outcome `handed_off`. */
export class StepActions implements Record<CardStep, () => Promise<Outcome>> {
  private readonly branch?: CardBranch;
  private handoff = handoffOf("");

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
    const { card, store, live } = context;
    const { run } = context.job;
    if (hasWorker(run)) return run.purpose;
    // Without a worktree, the files to check are only on the machine of an earlier run.
    if (!branch && live.remote && run.machine === null && checksOf(run, store).length > 0) {
      const before = store.runs.ofCard(card.id).at(-2);
      const isCutShort =
        run.profile.kind === "command" && run.profile.attempts <= 1 && before?.outcome === "interrupted";
      if (isCutShort) throw needsAttention(`${before.detail} ${UNCHECKED}`);
      await enter("working", context);
      return "work";
    }
    this.handoff = store.handoffs.latestOf(card.id) ?? this.handoff;
    if (!branch) return card.step;
    const { unchecked, landed } = branch.candidate;
    if (card.step === "merge" && !(unchecked && landed === null) && (await branch.isMerged())) return "merge";
    return (await this.takeEdits(branch)) ? this.goBackTo(unchecked ? "merge" : "check") : card.step;
  }

  async work(): Promise<Outcome> {
    const { branch, context } = this;
    const { job } = context;
    if (job.run.stage === "setup") await this.setUp();
    const outcome = await this.runner
      .run(job)
      .then((result) => withChildrensResults(result, job.children))
      .catch((error) => outcomeOfError(error, context.store, job.run));
    if (branch) context.headroom.measureWorktree(job.run, "worked in");
    if (outcome.kind === "handed_off") {
      this.handoff = outcome.handoff;
      return branch ? this.handIn(branch) : outcome;
    }
    if (branch) {
      await saveUnfinished(branch, context).catch((error) =>
        job.notice(`Its work so far is in its worktree, but not committed. ${messageOf(error)}`),
      );
    }
    return withRefusals(outcome, [...context.live.refusals].slice(-3));
  }

  async check(): Promise<Outcome> {
    const { branch, handoff, context } = this;
    if (branch) await verifyFiles(branch, context);
    await verifyOutput(handoff, context);
    await (branch ? checkCandidate(branch, handoff, context) : verifyInPlace(handoff, context));
    return { kind: "handed_off", handoff };
  }

  async review(): Promise<Outcome> {
    const { branch, context } = this;
    const run = () => this.runner.run(context.job).then(verdictIn);
    if (!branch) return run();
    // An external reviewer outlasts a restart, and has the worktree still.
    if (context.job.run.stage !== "setup") return run().finally(() => branch.open());
    await branch.open();
    return branch.lendToReviewer(() => enter("working", context).then(run));
  }

  async merge(): Promise<Outcome> {
    const { branch, handoff, context } = this;
    if (branch && !(await branch.isMerged())) {
      // The owner has taken it without its checks, but has not seen what it does to the tests.
      if (branch.candidate.unchecked) await checkCandidate(branch, handoff, context);
      const files = await mergeCandidate(branch, handoff, context);
      if (files) return new Conflicts(branch, context).meet(files);
    }
    await branch?.close();
    return { kind: "handed_off", handoff, merged: true };
  }

  private async setUp(): Promise<void> {
    const { branch, context } = this;
    if (!branch) return startOverInScratch(context).then(() => enter("working", context));
    const isFresh = (await branch.open()) || (await startOverInWorktree(branch, context));
    if (!isFresh) await new Conflicts(branch, context).catchUp();
    await new Conflicts(branch, context).bringIn();
    context.headroom.measureWorktree(context.job.run, "set up");
    await branch.send({ forWork: true });
    const isCommand = context.job.run.profile.kind === "command";
    const start = isCommand && (isFresh ? branch.candidate.head : await branch.tree.head());
    await Promise.all([start && noteStart(start, context), enter("working", context)]);
  }

  private async handIn(branch: CardBranch): Promise<Outcome> {
    const { context } = this;
    const { job, live, store, card } = context;
    const conflicts = new Conflicts(branch, context);
    // What it says of resolving a conflict is no account of the card's work.
    if (conflicts.isResolving) this.handoff = store.handoffs.latestOf(card.id) ?? this.handoff;
    const { base } = branch.candidate;
    // If a shutdown cuts this short, the handoff still goes on record, and the next run commits the files.
    const result = await handInWork(branch, this.handoff, context).catch((error) => {
      if (!job.signal.aborted || live.remote) throw error;
    });
    if (result?.kind === "unfit") return { kind: "failed", error: result.fault };
    if (result?.kind === "marked")
      return conflicts.isResolving
        ? { kind: "conflicted", files: result.files }
        : { kind: "failed", error: marked(result.files) };
    const stuck = result && conflicts.isResolving && (await conflicts.requireProgress(base));
    return stuck || { kind: "handed_off", handoff: this.handoff };
  }

  /** What has changed in the worktree meanwhile is a person's doing, and becomes part of the candidate. */
  private async takeEdits(branch: CardBranch): Promise<boolean> {
    const { context } = this;
    await branch.open();
    const result = await handInAgain(branch, this.handoff, context);
    if (result.kind === "unfit") throw needsAttention(`${result.fault} Then retry.`);
    if (result.kind === "marked" && context.card.conflict === null)
      throw needsAttention(`${marked(result.files)} Then retry.`);
    if (result.kind === "marked") throw new EarlyExit(await new Conflicts(branch, context).meetAgain(result.files));
    return result.isChanged;
  }

  /** Nothing that the card has passed, and no conflict that it has met, was about these files. */
  private async goBackTo(step: CardStep): Promise<CardStep> {
    await enter(STEPS[step].stage, this.context, (tx, card) => {
      tx.write.handoffs.save(card.id, this.handoff);
      return { next: { ...card, step, conflict: null }, type: "card.submitted" };
    });
    return step;
  }
}

function marked(files: string[]): string {
  return `It left a conflict in ${list(files, 20)}. Resolve it, so that the markers are gone, and indent any that are meant to stay.`;
}

/** A worker that gives up does not know that the sandbox was the cause, and a person needs the remedy. */
function withRefusals(outcome: Outcome, refusals: string[]): Outcome {
  const add = (text: string) => [text, ...refusals.filter((refusal) => !text.includes(refusal))].join("\n");
  if (outcome.kind === "failed") return { ...outcome, error: add(outcome.error) };
  return outcome.kind === "blocked" && outcome.on === "answer"
    ? { ...outcome, question: add(outcome.question) }
    : outcome;
}
