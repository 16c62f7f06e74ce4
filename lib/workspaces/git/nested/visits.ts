import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../../board/refusal";
import type { Home, RunFiles } from "../../../system/home";
import { sha256 } from "../../../system/ids";
import { exclusively } from "../../../system/locks";
import { type SweepHost, VisitRecord } from "./visit-record";

/*
 * A confined worker can make a repository whose settings or hooks the user's own git would run. So a workspace is swept
 * when the last confined run leaves it. That run waits for the project's own folders. The installed packages follow, unless
 * another run comes first, which then owes the whole sweep.
 */

interface Visitor {
  root: string;
  files: RunFiles;
}

type Tell = (finding: string) => void;

/** Each of these is keyed by the file of a workspace's record. */
const visitors = new Map<string, Set<string>>();
const sweeps = new Map<string, { stop: AbortController; ended: Promise<void> }>();

/** Call it before a confined run can write anything. */
export function enterWorkspace(visitor: Visitor, host: SweepHost): Promise<void> {
  const file = recordOf(visitor);
  const runs = visitors.get(file) ?? new Set();
  sweeps.get(file)?.stop.abort();
  visitors.set(file, runs.add(visitor.files.id));
  return exclusively(file, () => new VisitRecord(file, host).open(visitor.root));
}

/** Call this when none of a run's processes is left. It never rejects. */
export async function leaveWorkspace(visitor: Visitor, host: SweepHost, tell: Tell): Promise<void> {
  const file = recordOf(visitor);
  const runs = visitors.get(file);
  runs?.delete(visitor.files.id);
  if (runs?.size) return;
  visitors.delete(file);
  await sweep(file, host, tell);
}

/** Sweeps the workspaces that an earlier process left, once its runs have no processes left. `desk` has that process's files. */
export async function sweepAbandoned(desk: Home, host: SweepHost, tell: Tell): Promise<void> {
  const names = (await readdir(desk.visits).catch(() => [])).filter((name) => name.endsWith(".json"));
  for (const name of names) await sweep(join(desk.visits, name), host, tell);
}

export async function finishSweeps(): Promise<void> {
  await Promise.all([...sweeps.values()].map(({ ended }) => ended));
}

/** Resolves when its first part is done. */
function sweep(file: string, host: SweepHost, tell: Tell): Promise<void> {
  sweeps.get(file)?.stop.abort();
  const stop = new AbortController();
  return new Promise((resolve) => {
    const ended = exclusively(file, async () => {
      const due = !stop.signal.aborted && new VisitRecord(file, host).beginSweep(stop.signal);
      if (!due) return;
      for (const finding of await due.sweep.through("near")) tell(finding);
      resolve();
      for (const finding of await due.sweep.through("rest")) tell(finding);
      if (!stop.signal.aborted) due.close();
    })
      .catch((error) => tell(`A workspace could not be searched for repositories of its workers': ${messageOf(error)}`))
      .finally(() => {
        if (sweeps.get(file)?.stop === stop) sweeps.delete(file);
        resolve();
      });
    sweeps.set(file, { stop, ended });
  });
}

function recordOf({ root, files }: Visitor): string {
  return join(files.visits, `${sha256(root).slice(0, 24)}.json`);
}
