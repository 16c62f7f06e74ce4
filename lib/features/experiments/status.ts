import { EXPERIMENT_BOARD, type Experiment, isResumable } from "../../board/experiment";
import { Refusal, refuse } from "../../board/refusal";
import { type Call, change } from "../../operations/call";
import { cancelWhole } from "../../operations/swarms";
import type { Store } from "../../store/store";
import type { Transaction } from "../../store/transaction";

/** Refuses one that is in the trash. */
export function experimentInUse(id: string, store: Store): Experiment {
  if (store.trash.find(id))
    throw new Refusal("not_found", `This experiment is in the trash. To bring it back: muster undo ${id}`);
  return store.experiments.get(id);
}

export function changeExperiment(
  tx: Transaction,
  id: string,
  changes: Partial<Pick<Experiment, "status" | "error" | "swarmId" | "disturbed">>,
): void {
  const next = { ...tx.store.experiments.get(id), ...changes };
  tx.write.experiments.update(next);
  tx.record("experiment.changed", null, null, { id, status: next.status, board: EXPERIMENT_BOARD });
}

export function setStatus(id: string, status: "running" | "paused" | "cancelled", call: Call): Promise<void> {
  return change(call, (tx) => {
    const experiment = experimentInUse(id, tx.store);
    if (!isResumable(experiment.status))
      refuse(`The experiment "${experiment.title}" is ${experiment.status}. Run it again for a new one.`);
    if (status === "cancelled") return stop(tx, experiment, status);
    changeExperiment(tx, id, { status, error: null });
    call.dispatcher.serve(id);
  });
}

/** Its swarm is cancelled here, because one that an earlier server left behind has no runner to clear it. */
export function stop(tx: Transaction, { id, swarmId }: Experiment, status: Experiment["status"]): void {
  if (swarmId !== null) cancelRest(tx, swarmId);
  changeExperiment(tx, id, { status, swarmId: null, ...(status === "cancelled" && { error: null }) });
}

/** Cancels what is left of a swarm, so that it neither runs on nor asks for a person. */
export function cancelRest(tx: Transaction, swarmId: string): void {
  const swarm = tx.store.swarms.get(swarmId);
  if (swarm.status !== "done" && swarm.status !== "cancelled" && swarm.shelvedAt === null) cancelWhole(tx, swarm);
}
