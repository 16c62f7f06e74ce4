import { realpath, rm } from "node:fs/promises";
import { join } from "node:path";
import { EXPERIMENT_BOARD, isResumable, type Source } from "../../board/experiment";
import { policyWith } from "../../config/project/merge";
import type { StartedExperiment } from "../../contract/experiments";
import { addBoard } from "../../operations/boards";
import { type Call, change } from "../../operations/call";
import { projectInForce } from "../../operations/project/lookup";
import type { JudgeFile } from "../../store/experiments";
import { newId, sha256 } from "../../system/ids";
import { changesSince } from "./changes";
import { designOf, type Prepared } from "./design";
import { setStatus } from "./status";
import { readJudge, snapshot } from "./trial-files";

type Start = Pick<StartedExperiment, "id" | "resumed" | "passedOver">;

/** Resumes the unfinished experiment of this source if a new one would be identical, unless `fresh` is set. */
export async function start(source: Source, fresh: boolean, call: Call): Promise<Start> {
  const { store, home } = call;
  const { experiment, base, leaveOut = [] } = source;
  const hash = sha256(JSON.stringify([experiment, base]));
  // Its trials work on copies of their tasks' files, so they get the profiles and named checks of a project, and no more.
  const policy = policyWith(call.config.fresh(), projectInForce({ dir: base, workspace: "scratch" }, call));
  const { title, design, folders } = designOf(experiment, base, policy, call);
  const id = newId();
  try {
    const judgeFiles = await freezeFiles(id, folders, leaveOut, call);
    const earlier = !fresh && store.experiments.states().find((each) => each.hash === hash && isResumable(each.status));
    const frozen = { id, design, policy, judgeFiles };
    const changes = earlier ? await changesSince(store.experiments.get(earlier.id), frozen, call) : [];
    if (earlier && changes.length === 0) {
      await setStatus(earlier.id, "running", call);
      return { id: earlier.id, resumed: true, passedOver: null };
    }
    await change(call, (tx) => {
      if (!store.boards.all().some(({ name }) => name === EXPERIMENT_BOARD)) {
        addBoard(tx, { name: EXPERIMENT_BOARD, dir: null, profile: null, createdAt: tx.now });
      }
      const policyId = tx.write.policies.save(policy);
      const state = { status: "running", error: null, swarmId: null, disturbed: null } as const;
      tx.write.experiments.insert(
        { id, title, hash, source, policyId, design, createdAt: tx.now, ...state },
        judgeFiles,
      );
      tx.record("experiment.created", null, null, { id, title, board: EXPERIMENT_BOARD });
      call.dispatcher.serve(id);
    });
    return { id, resumed: false, passedOver: earlier ? { id: earlier.id, changes } : null };
  } finally {
    if (!store.experiments.find(id)) await rm(home.experiment(id), { recursive: true, force: true });
  }
}

/** Every trial starts from the files as they are now. A judge's files are never put in a workspace. */
async function freezeFiles(
  id: string,
  folders: Prepared["folders"],
  leaveOut: string[],
  { home, env, signal }: Call,
): Promise<JudgeFile[]> {
  const unwanted = await Promise.all(leaveOut.map((path) => realpath(path).catch(() => path)));
  const closed = [await realpath(home.root), ...folders.flatMap(({ judge }) => judge ?? []), ...unwanted];
  const files: JudgeFile[] = [];
  for (const [task, { dir, judge }] of folders.entries()) {
    if (dir) await snapshot(dir, join(home.experiment(id), `task-${task}`), closed, { env, signal });
    if (judge) files.push(...(await readJudge(judge, task)));
  }
  return files;
}
