import { spawn } from "node:child_process";
import { once } from "node:events";
import { endTrees, signalGroup } from "./process-tree";

const KILL_AFTER_MS = 1000;

interface Limits {
  env: NodeJS.ProcessEnv;
  /** Bytes of output. */
  most: number;
  timeout?: number;
  signal: AbortSignal;
  outlivesServer?: true;
  /** For standard output that is not text. */
  encoding?: "base64";
}

const groups = new Set<number>();
// A group of its own does not hear the terminal's Ctrl-C, and would outlive this process.
process.on("exit", () => {
  for (const group of groups) signalGroup(group, "SIGTERM");
  // No timer fires once the process is exiting.
  if (groups.size > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, KILL_AFTER_MS);
  for (const group of groups) signalGroup(group, "SIGKILL");
});

/**
 * Runs a program for its output. At a limit it is `cut`: it and all that it started are ended, with SIGTERM first, so
 * that it can remove its lock files.
 */
export async function capture(program: string, args: string[], limits: Limits) {
  const { env, most, timeout, signal, outlivesServer, encoding } = limits;
  const child = spawn(program, args, { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const { pid } = child;
  if (pid === undefined) throw (await once(child, "error"))[0];
  if (!outlivesServer) groups.add(pid);
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let timer: NodeJS.Timeout | undefined;
  let room = most;
  const cut = await new Promise<"said too much" | "took too long" | undefined>((resolve) => {
    for (const stream of ["stdout", "stderr"] as const) {
      child[stream].on("data", (chunk: Buffer) => {
        if (room > 0) output[stream].push(chunk.subarray(0, room));
        room -= chunk.length;
        if (room < 0) resolve("said too much");
      });
    }
    child.once("close", () => resolve(undefined));
    signal.addEventListener("abort", () => resolve("took too long"));
    if (timeout) timer = setTimeout(resolve, timeout, "took too long");
  });
  clearTimeout(timer);
  if (cut) await endTrees({ runs: [], groups: [pid] }, KILL_AFTER_MS);
  for (const pipe of child.stdio) pipe?.destroy();
  groups.delete(pid);
  const [stdout, stderr] = [Buffer.concat(output.stdout).toString(encoding), String(Buffer.concat(output.stderr))];
  return { cut, code: child.exitCode ?? String(child.signalCode), stdout, stderr };
}
