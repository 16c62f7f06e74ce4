import { DISPATCHER } from "../../board/event";
import { turnsOf } from "../../board/experiment";
import { messageOf } from "../../board/refusal";
import type { Services } from "../../operations/call";
import { changeExperiment } from "./handlers";
import { runTrial } from "./trial";
import { TrialRunner } from "./trial-runner";

/**
 * Runs the trials of the experiments that are running, one at a time so that none slows another. A trial that is cut
 * short leaves no result, and so runs afresh.
 */
export async function runExperiments(services: Services, stop: AbortSignal): Promise<undefined> {
  const { store, dispatcher } = services;
  const next = () =>
    store.experiments.states().findLast(({ id, status }) => status === "running" && dispatcher.serves(id));
  for (let due = next(); due && !stop.aborted; due = next()) await takeTurn(due.id, services, stop);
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
    await dispatcher.change(DISPATCHER, (tx) => {
      if (trial) tx.write.experiments.insertTrial({ experimentId: id, position, trial });
      changeExperiment(tx, id, { swarmId: null, ...(!trial && { status: "done" }) });
    });
  } catch (error) {
    const { swarmId } = store.experiments.get(id);
    if (stop.aborted) return;
    if (swarmId !== null) await runner.clear(swarmId);
    const failure = !runner.signal.aborted && { status: "failed" as const, error: messageOf(error) };
    await dispatcher.change(DISPATCHER, (tx) => changeExperiment(tx, id, { swarmId: null, ...failure }));
  } finally {
    runner.close();
  }
}
