import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";

export const MARKER = "MUSTER_RUN";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** The run whose marker it carries in its environment. */
  run: string | undefined;
}

const MARKER_PATTERN = new RegExp(`(?:^|[\\0 ])${MARKER}=(\\w+)`);

/** Every living process that this user can see. Zombies count as dead. */
export async function listProcesses(): Promise<ProcessRow[]> {
  return process.platform === "linux" ? readProc() : askPs();
}

function readProc(): ProcessRow[] {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    const stat = readOrEmpty(`/proc/${pid}/stat`);
    // The program's name stands in brackets, and may itself hold spaces and brackets.
    const [state, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (!state || state === "Z") return [];
    const run = MARKER_PATTERN.exec(readOrEmpty(`/proc/${pid}/environ`))?.[1];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), run }];
  });
}

async function askPs(): Promise<ProcessRow[]> {
  const columns = "pid=,ppid=,pgid=,state=,command=";
  const { stdout } = await promisify(execFile)("ps", ["axeww", "-o", columns], { maxBuffer: 256 * 1024 * 1024 });
  return stdout.split("\n").flatMap((line) => {
    const [pid, parent, group, state] = line.trim().split(/\s+/, 4);
    if (!state || state.startsWith("Z")) return [];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), run: MARKER_PATTERN.exec(line)?.[1] }];
  });
}

/** A process may end, or belong to someone else, between the listing and the reading. */
function readOrEmpty(file: string): string {
  try {
    return readFileSync(file, "latin1");
  } catch {
    return "";
  }
}
