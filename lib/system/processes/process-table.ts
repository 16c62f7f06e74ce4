import { execFile } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { promisify } from "node:util";

export const MARKER = "MUSTER_RUN";

export interface ProcessRow {
  pid: number;
  parent: number;
  group: number;
  /** The run whose marker it carries in its environment or, as `ps` gives it, in its command line. */
  run?: string;
  /** Its resident memory, where the listing gives that for nothing. */
  kilobytes?: number;
}

const MARKER_PATTERN = new RegExp(`(?:^|[\\0 ])${MARKER}=(\\w+)`);

/** Every living process that this user can see. Zombies count as dead. */
export async function listProcesses(): Promise<ProcessRow[]> {
  if (process.platform !== "linux") return askPs({ environments: true });
  return readProc().map((row) => ({ ...row, run: MARKER_PATTERN.exec(readOrEmpty(`/proc/${row.pid}/environ`))?.[1] }));
}

/** The same without their markers, which are the costly part. */
export async function listFamilies(): Promise<ProcessRow[]> {
  return process.platform === "linux" ? readProc() : askPs({ environments: false });
}

export function residentBytes({ pid, kilobytes }: ProcessRow): number {
  return 1024 * (kilobytes ?? Number(/^VmRSS:\s*(\d+)/m.exec(readOrEmpty(`/proc/${pid}/status`))?.[1] ?? 0));
}

function readProc(): ProcessRow[] {
  const pids = readdirSync("/proc").filter((name) => /^\d+$/.test(name));
  return pids.flatMap((pid) => {
    const stat = readOrEmpty(`/proc/${pid}/stat`);
    // The program's name stands in brackets, and may itself hold spaces and brackets.
    const [state, parent, group] = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    if (!state || state === "Z") return [];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group) }];
  });
}

async function askPs({ environments }: { environments: boolean }): Promise<ProcessRow[]> {
  // On macOS `-e` means every process, and the environment is `-E`.
  const wide = process.platform === "darwin" ? "-axEww" : "axeww";
  // One option for each, because POSIX lets all that follows an = be that column's heading.
  const columns = ["pid", "ppid", "pgid", "rss", "state", "command"].flatMap((name) => ["-o", `${name}=`]);
  const args = [environments ? wide : "ax", ...columns];
  const { stdout } = await promisify(execFile)("/bin/ps", args, { maxBuffer: 256 * 1024 * 1024 });
  return stdout.split("\n").flatMap((line) => {
    const [pid, parent, group, rss, state] = line.trim().split(/\s+/, 5);
    if (!state || state.startsWith("Z")) return [];
    const run = MARKER_PATTERN.exec(line)?.[1];
    return [{ pid: Number(pid), parent: Number(parent), group: Number(group), run, kilobytes: Number(rss) }];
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
