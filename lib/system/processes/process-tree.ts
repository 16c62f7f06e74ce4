import { setTimeout as sleep } from "node:timers/promises";
import { listProcesses, type ProcessRow } from "./process-table";
import { runOf } from "./protocol";

const CHECK_MS = 40;
/** A process stuck in the kernel outlasts SIGKILL, but runs none of its own code again. */
const KILL_TIMEOUT_MS = 5000;

interface Trees {
  /** The ids of whole runs, or of single processes of theirs. */
  runs: string[];
  /** The process groups that these runs are known to lead. */
  groups?: number[];
}

/**
 * Ends every process of these runs, with SIGTERM and then SIGKILL, and resolves when none is left. A process belongs
 * to a run if it carries its marker, shares a group with one that does, or descends from one: so neither `setsid`
 * nor `env -i` hides it. Resolves false if it has to give up on one.
 */
export async function endTrees(trees: Trees, graceMs: number): Promise<boolean> {
  const runs = new Set(trees.runs);
  const groups = new Set(trees.groups);
  const started = performance.now();
  for (let round = 0; performance.now() - started < graceMs + KILL_TIMEOUT_MS; round++) {
    const living = livingGroups(await recentProcesses(), runs, groups);
    if (living.size === 0) return true;
    const overdue = performance.now() - started >= graceMs;
    if (overdue || round === 0) for (const group of living) signalGroup(group, overdue ? "SIGKILL" : "SIGTERM");
    await sleep(CHECK_MS);
  }
  return false;
}

/** Returns whether the group had any member. Signal 0 only asks. */
export function signalGroup(group: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, signal);
  } catch {
    return false;
  }
}

/** Adds what it finds to `groups`, because the link to a parent is lost once the parent dies. */
export function livingGroups(table: ProcessRow[], runs: Set<string>, groups: Set<number>): Set<number> {
  const ownGroup = table.find((row) => row.pid === process.pid)?.group;
  const members = new Set<number>();
  const living = new Set<number>();
  for (let known = -1; known < members.size; ) {
    known = members.size;
    for (const { pid, parent, group, run } of table) {
      const belongs =
        groups.has(group) || members.has(parent) || (run !== undefined && (runs.has(run) || runs.has(runOf(run))));
      if (!belongs || group === ownGroup || group <= 1) continue;
      members.add(pid);
      groups.add(group);
      living.add(group);
    }
  }
  return living;
}

let nextListing: Promise<ProcessRow[]> | undefined;

/** Cancelling fifty runs at once reads the process table once, not fifty times. */
function recentProcesses(): Promise<ProcessRow[]> {
  nextListing ??= sleep(5).then(() => {
    nextListing = undefined;
    return listProcesses();
  });
  return nextListing;
}
