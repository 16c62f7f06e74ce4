import { EXPERIMENT_BOARD, trialSchema } from "../../board/experiment";
import { refuse } from "../../board/refusal";
import { type Call, change, type Handlers } from "../../operations/call";
import { requireBoard } from "../../operations/rights";
import { keepInTrash } from "../../operations/trash";
import { withWaitLimit } from "../../operations/wait";
import { csvOf } from "../../system/csv";
import { holdOn } from "./holds";
import { start } from "./start";
import { experimentInUse, setStatus, stop } from "./status";
import { experimentResult, experimentSummary } from "./view";

export const experimentHandlers = {
  async startExperiment({ fresh = false, ...source }, call) {
    const started = await start(source, fresh, call);
    return { ...experimentResult(started.id, call), ...started };
  },

  async rerunExperiment({ id }, call) {
    const { title, source } = experimentInUse(id, call.store);
    if (!source) refuse(`The text of "${title}" was not kept. Start a new experiment from its file.`);
    return experimentResult((await start(source, true, call)).id, call);
  },

  listExperiments(_, call) {
    requireBoard(EXPERIMENT_BOARD, call);
    return { experiments: call.store.experiments.states().map(({ id }) => experimentSummary(id, call)) };
  },

  async getExperiment({ id, wait = 0, trials = Number.POSITIVE_INFINITY, waitingOn }, call) {
    const { store, dispatcher } = call;
    requireBoard(EXPERIMENT_BOARD, call);
    const hasNews = () => {
      const experiment = store.experiments.find(id);
      if (!experiment || (experiment.status !== "running" && experiment.swarmId === null)) return true;
      if (store.experiments.trialsOf(id).length > trials) return true;
      return waitingOn !== undefined && waitingOn !== (holdOn(experiment, call)?.kind ?? "nothing");
    };
    if (wait > 0) {
      dispatcher.serve(id);
      if (!hasNews()) await withWaitLimit(wait, call, (stopWaiting) => dispatcher.changed.until(hasNews, stopWaiting));
    }
    return experimentResult(id, call);
  },

  exportExperiment({ id }, call) {
    requireBoard(EXPERIMENT_BOARD, call);
    const columns = Object.keys(trialSchema.shape).filter((column) => column !== "conditions" && column !== "stopped");
    return { csv: csvOf(experimentResult(id, call).trials, columns) };
  },

  pauseExperiment: ({ id }, call) => resultOf(id, "paused", call),

  resumeExperiment: ({ id }, call) => resultOf(id, "running", call),

  cancelExperiment: ({ id }, call) => resultOf(id, "cancelled", call),

  deleteExperiment: ({ id }, call) =>
    change(call, (tx) => {
      const experiment = experimentInUse(id, tx.store);
      const { title, status } = experiment;
      stop(tx, experiment, status === "running" ? "paused" : status);
      keepInTrash(tx, { kind: "experiment" }, { id, name: title });
      tx.record("experiment.deleted", null, null, { id, title, board: EXPERIMENT_BOARD });
      return { title };
    }),
} satisfies Partial<Handlers>;

async function resultOf(id: string, status: "running" | "paused" | "cancelled", call: Call) {
  await setStatus(id, status, call);
  return experimentResult(id, call);
}
