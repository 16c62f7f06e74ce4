import { realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { EXPERIMENT_BOARD, type Experiment, trialSchema } from "../../board/experiment";
import { Refusal } from "../../board/refusal";
import { policyWith } from "../../config/project/merge";
import { type Call, change, type Handlers } from "../../operations/call";
import { projectInForce } from "../../operations/project/lookup";
import { requireBoard } from "../../operations/rights";
import { withWaitLimit } from "../../operations/wait";
import type { JudgeFile } from "../../store/experiments";
import type { Transaction } from "../../store/transaction";
import { csvOf } from "../../system/csv";
import { newId, sha256 } from "../../system/ids";
import { designOf, type Prepared } from "./design";
import { readJudge, snapshot } from "./trial-files";
import { experimentResult } from "./view";

export const experimentHandlers = {
  async startExperiment({ experiment: input, base, fresh }, call) {
    const { store, home } = call;
    const hash = sha256(JSON.stringify([input, base]));
    const unfinished = store.experiments.states().find((each) => each.hash === hash && each.status !== "done");
    if (unfinished && !fresh) return setStatus(unfinished.id, "running", call);

    // Its trials work on copies of their tasks' files, so they get the profiles and named checks of a project, and no more.
    const policy = policyWith(call.config.fresh(), projectInForce({ dir: base, workspace: "scratch" }, call));
    const { title, design, folders } = designOf(input, base, policy, call);
    const id = newId();
    try {
      const files = await freezeFiles(id, folders, call);
      await change(call, (tx) => {
        if (!store.boards.all().some(({ name }) => name === EXPERIMENT_BOARD)) {
          tx.addBoard({ name: EXPERIMENT_BOARD, dir: null, profile: null, createdAt: tx.now });
        }
        const policyId = tx.write.policies.save(policy);
        tx.write.experiments.insert(
          { id, title, hash, status: "running", error: null, policyId, design, swarmId: null, createdAt: tx.now },
          files,
        );
        tx.record("experiment.created", null, null, { id, title, board: EXPERIMENT_BOARD });
        call.dispatcher.serve(id);
      });
    } catch (error) {
      await rm(home.experiment(id), { recursive: true, force: true });
      throw error;
    }
    return experimentResult(id, call);
  },

  listExperiments(_, call) {
    requireBoard(EXPERIMENT_BOARD, call);
    const results = call.store.experiments.states().map(({ id }) => experimentResult(id, call));
    return { experiments: results.map(({ swarmId, warnings, variants, trials, ...summary }) => summary) };
  },

  async getExperiment({ id, wait = 0, trials = Number.POSITIVE_INFINITY }, call) {
    const { store, dispatcher } = call;
    requireBoard(EXPERIMENT_BOARD, call);
    const hasNews = () => {
      const { status, swarmId } = store.experiments.get(id);
      return (status !== "running" && swarmId === null) || store.experiments.trialsOf(id).length > trials;
    };
    if (!hasNews() && wait > 0) {
      dispatcher.serve(id);
      await withWaitLimit(wait, call, (stopWaiting) => dispatcher.changed.until(hasNews, stopWaiting));
    }
    return experimentResult(id, call);
  },

  exportExperiment({ id }, call) {
    requireBoard(EXPERIMENT_BOARD, call);
    const columns = Object.keys(trialSchema.shape).filter((column) => column !== "conditions" && column !== "stopped");
    return { csv: csvOf(experimentResult(id, call).trials, columns) };
  },

  pauseExperiment: ({ id }, call) => setStatus(id, "paused", call),

  resumeExperiment: ({ id }, call) => setStatus(id, "running", call),
} satisfies Partial<Handlers>;

export function changeExperiment(
  tx: Transaction,
  id: string,
  changes: Partial<Pick<Experiment, "status" | "error" | "swarmId">>,
): void {
  const next = { ...tx.store.experiments.get(id), ...changes };
  tx.write.experiments.update(next);
  tx.record("experiment.changed", null, null, { id, status: next.status, board: EXPERIMENT_BOARD });
}

async function setStatus(id: string, status: "running" | "paused", call: Call) {
  await change(call, (tx) => {
    const { title, status: before } = tx.store.experiments.get(id);
    if (before === "done") throw new Refusal("wrong_state", `The experiment "${title}" is done.`);
    changeExperiment(tx, id, { status, error: null });
    call.dispatcher.serve(id);
  });
  return experimentResult(id, call);
}

/** Every trial starts from the files as they are now, and no workspace ever holds a judge's. */
async function freezeFiles(
  id: string,
  folders: Prepared["folders"],
  { home, env, signal }: Call,
): Promise<JudgeFile[]> {
  const closed = [await realpath(home.root), ...folders.flatMap(({ judge }) => judge ?? [])];
  const files: JudgeFile[] = [];
  for (const [task, { dir, judge }] of folders.entries()) {
    if (dir) await snapshot(dir, join(home.experiment(id), `task-${task}`), closed, { env, signal });
    if (judge) files.push(...(await readJudge(judge, task)));
  }
  return files;
}
