import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import type { Trial, Turn } from "../../board/experiment";
import { messageOf } from "../../board/refusal";
import type { SandboxSetting } from "../../board/sandbox";
import { branchOf, isSettled } from "../../board/swarm";
import type { Services } from "../../operations/call";
import { found } from "../../store/found";
import { newId, sha256 } from "../../system/ids";
import { Git } from "../../workspaces/git/git";
import { measure } from "../reports/measure";
import { measuredOf } from "./statistics/summary";
import { copySnapshot, ignoredIn, layJudge } from "./trial-files";
import type { TrialRunner } from "./trial-runner";

/** One variant on one task: a fresh workspace, the swarm, and then the judge. */
export async function runTrial(turn: Turn, runner: TrialRunner): Promise<Trial> {
  const { experiment, services } = runner;
  const { store, config, clock } = services;
  const { design, id } = experiment;
  const task = found(design.tasks[turn.task], "task", String(turn.task));
  const variant = found(design.variants[turn.variant], "variant", String(turn.variant));
  const plan = variant.plans[turn.task] ?? {};
  const title = `${variant.name} on ${task.name}, ${turn.round > 0 ? `trial ${turn.round}` : "to be cancelled"}`;

  const dir = await freshWorkspace(turn, runner);
  const unprepared = task.setup !== null && (await runner.run(`Set up ${title}`, task.setup, dir));
  if (unprepared) throw new Error(`The setup of "${task.name}" failed, so no trial would be fair. ${unprepared}`);
  const user = { env: services.env, signal: runner.signal };
  const git = Git.of({ root: dir, anonymous: true }, user);
  if (plan.workspace === "worktree") await commitAll(git);
  // A worktree lacks what git ignores, such as the packages that the other variants were set up with.
  const copy = plan.workspace === "worktree" ? [...(plan.copy ?? []), ...(await ignoredIn(dir, user))] : undefined;

  const conditions = sha256(JSON.stringify([config.current.limits, config.current.endpoints])).slice(0, 12);
  const swarmId = await runner.start({ ...plan, title, dir, copy });
  const status = await runner.watch(
    swarmId,
    turn.round > 0 ? design.timeout : halfOfUsual(variant.name, task.name, runner),
  );
  const { startedAt, settledAt } = store.swarms.get(swarmId);
  const stoppedAt = settledAt ?? clock.now();
  const isStopped = store.swarms.standingOf({ id: swarmId, status }) === "stopped";
  await runner.clear(swarmId);

  // Agents that removed their workspace have failed the trial, which is no reason to stop the experiment.
  await mkdir(dir, { recursive: true });
  if (turn.round > 0 && plan.workspace === "worktree" && existsSync(join(dir, ".git"))) {
    await takeWork(git, swarmId).catch((error) => {
      throw new Error(`The work of ${title} could not be merged, so it cannot be judged. ${messageOf(error)}`);
    });
  }
  if (turn.round > 0) await layJudge(store.experiments.judgeFilesOf(id, turn.task), dir);
  const success =
    turn.round > 0 && (await runner.run(`Judge ${title}`, task.check, dir, sandboxIn(swarmId, services))) === undefined;
  const cutShort = turn.round > 0 ? "timed_out" : "cancelled";
  return {
    variant: variant.name,
    task: task.name,
    round: turn.round,
    swarmId,
    ended: isSettled(status) ? (status as Trial["ended"]) : cutShort,
    ...(isStopped && { stopped: true }),
    success,
    seconds: (stoppedAt - (startedAt ?? stoppedAt)) / 1000,
    ...figuresOf(swarmId, services),
    conditions,
  };
}

/** The judge runs what the trial's agents wrote, so it is confined as they were. */
function sandboxIn(swarmId: string, { store }: Services): SandboxSetting | undefined {
  const runs = store.cards.ofSwarm(swarmId).flatMap(({ id }) => store.runs.ofCard(id));
  return runs.find(({ profile }) => profile.sandbox)?.profile.sandbox;
}

async function freshWorkspace({ task }: Turn, { experiment, services }: TrialRunner): Promise<string> {
  const folder = services.home.experiment(experiment.id);
  const [source, dir] = [join(folder, `task-${task}`), join(folder, newId())];
  await (existsSync(source) ? copySnapshot(source, dir) : mkdir(dir, { recursive: true }));
  return dir;
}

async function commitAll(git: Git): Promise<void> {
  await git.run(["init"]);
  await git.run(["add", "--all"]);
  await git.run(["commit", "--allow-empty", "-m", "Begin the trial"]);
}

/** A swarm in which no card got as far as a worktree has no branch. */
async function takeWork(git: Git, id: string): Promise<void> {
  const work = await git.tipOf(branchOf({ id }));
  if (work) await git.run(["merge", "--ff-only", work]);
}

function halfOfUsual(variant: string, task: string, { experiment, services }: TrialRunner): number {
  const earlier = measuredOf(variant, services.store.experiments.trialsOf(experiment.id)).filter(
    (trial) => trial.task === task,
  );
  return Math.min(...earlier.map(({ seconds }) => seconds)) / 2;
}

function figuresOf(swarmId: string, services: Services) {
  const { turns, inputTokens, outputTokens, usd, promptReuse, overlap, peakBytes, cancellation } = measure(
    swarmId,
    services,
  );
  const requests = services.store.cardDetails.ofSwarm(swarmId).flatMap((details) => details.requests);
  return {
    turns,
    tokens: inputTokens === null || outputTokens === null ? null : inputTokens + outputTokens,
    usd,
    promptReuse,
    overlap,
    peakMemoryBytes: peakBytes,
    fallbacks: requests.filter(({ fallback }) => fallback).length,
    cancelledCleanly: cancellation?.clean ?? null,
  };
}
