import { messageOf } from "../../board/refusal";
import { needsSandbox, type Outcome } from "../../board/run";
import { type CardStep, eventBetween, STEPS, stepAfter } from "../../board/steps";
import type { Runner } from "../../runners/runner";
import { StepActions } from "./actions";
import { EarlyExit, enter, needsAttention, type RunContext } from "./run-context";

/**
 * Takes a run through its card's steps, until one fails or needs another run. Each step is on record before it begins,
 * so a crash never repeats work that was handed off.
 */
export async function carryOut(runner: Runner, context: RunContext): Promise<Outcome> {
  // A worktree has its copies and its setup only by the time that its worker starts.
  const actions = new StepActions({ run: (job) => job.secrets.readEnvFiles().then(() => runner.run(job)) }, context);
  const { job, live, swarm } = context;
  const obstacle =
    !live.remote && needsSandbox(job.run, swarm, context.config.current) && (await context.whyNoSandbox());
  if (obstacle) return needsAttention(`${obstacle} Then retry.`).outcome;
  try {
    return await takeSteps(await actions.resume(), actions, context);
  } catch (error) {
    if (error instanceof EarlyExit) return error.outcome;
    if (context.live.stage !== "merging") throw error;
    // The work has passed, and doing it again would not help.
    return needsAttention(`It cannot be merged. Mend the cause, then retry. ${messageOf(error)}`).outcome;
  }
}

async function takeSteps(step: CardStep, actions: StepActions, context: RunContext): Promise<Outcome> {
  const { card, swarm, job } = context;
  const outcome = await actions[step]();
  const isChecked = card.output !== null || (job.run.profile.check ?? swarm.check) !== null;
  const next = stepAfter(step, {
    review: card.review,
    role: card.role,
    isChecked,
    inWorktree: swarm.repository !== null,
  });
  if (outcome.kind !== "handed_off" || STEPS[step].by === "reviewer" || !next || STEPS[next].by !== "server")
    return outcome;

  // A worker that gave up a wait may hand off before it has its slot back. A stop meanwhile is left to `enter`.
  await job.children.waitFor([]).catch(() => {});
  await enter(STEPS[next].stage, context, (tx, now) => {
    if (STEPS[step].by === "worker") tx.write.handoffs.save(card.id, outcome.handoff);
    return { next: { ...now, step: next }, type: eventBetween(step, next) };
  });
  return takeSteps(next, actions, context);
}
