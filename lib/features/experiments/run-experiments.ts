import { DISPATCHER } from "../../board/event";
import { type Experiment, type Turn, turnsOf } from "../../board/experiment";
import { messageOf } from "../../board/refusal";
import type { Services } from "../../operations/call";
import { nextExperiment } from "./holds";
import { changeExperiment } from "./status";
import { runTrial } from "./trial";
import { TrialRunner } from "./trial-runner";

/**
 * Runs the trials of the experiments that are running, one at a time so that none slows another. A trial that is cut
 * short leaves no result, and so runs afresh.
 */
export async function runExperiments(services: Services, stop: AbortSignal): Promise<undefined> {
  for (let due = nextExperiment(services); due && !stop.aborted; due = nextExperiment(services))
    await takeTurn(due.id, services, stop);
  return undefined;
}

async function takeTurn(id: string, services: Services, stop: AbortSignal): Promise<void> {
  const { store, dispatcher } = services;
  const experiment = store.experiments.get(id);
  const position = store.experiments.trialsOf(id).length;
  const turn = turnsOf(experiment.design)[position];
  const runner = new TrialRunner(experiment, services, stop);
  try {
    if (experiment.swarmId !== null) await runner.clear(experiment.swarmId);
    const trial = turn && (await runTrial(turn, runner));
    runner.signal.throwIfAborted();
    await dispatcher.change(DISPATCHER, (tx) => {
      if (trial) tx.write.experiments.insertTrial({ experimentId: id, position, trial });
      const isDone = !trial && store.experiments.get(id).status === "running";
      changeExperiment(tx, id, { swarmId: null, ...(isDone && { status: "done" }) });
    });
  } catch (error) {
    if (stop.aborted) return;
    await runner.clearAll();
    await dispatcher.change(DISPATCHER, (tx) => {
      const now = store.experiments.find(id);
      if (now)
        changeExperiment(tx, id, { swarmId: null, ...(now.status === "running" && setback(now, turn, runner, error)) });
    });
  } finally {
    runner.close();
  }
}

/** What becomes of a running experiment whose trial gave no result. */
function setback(
  experiment: Experiment,
  turn: Turn | undefined,
  runner: TrialRunner,
  error: unknown,
): Partial<Experiment> {
  if (!runner.signal.aborted) return { status: "failed", error: messageOf(error) };
  const variant = turn && experiment.design.variants[turn.variant];
  if (!runner.disturbance || !variant) return {};
  // Whoever stopped a trial would not want it to start again at once.
  return {
    status: "paused",
    error: `${runner.disturbance} That trial does not count, and runs afresh when the experiment is resumed.`,
    disturbed: [...(experiment.disturbed ?? []), ...(turn.round > 0 ? [variant.name] : [])],
  };
}
