import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "../../board/refusal";
import { hasCode } from "../files";
import { TranscriptWriter } from "../transcript-file";
import { Excerpt } from "./excerpt";
import { MARKER } from "./process-table";
import { endTrees, signalGroup } from "./process-tree";
import type { ProcessEnd, ProcessRequest } from "./protocol";

const GRACE_MS = 2000;
const STDOUT_HALF = 128 * 1024;
const STDERR_TAIL = 2000;

export interface ProcessWatcher {
  started(pid: number): void;
  activity(text: string): void;
}

/** Runs a command in a process group of its own. When this resolves, nothing that the command started is left. */
export async function runShell(request: ProcessRequest, watcher: ProcessWatcher, stop: AbortSignal) {
  const transcript = new TranscriptWriter(request.transcript, watcher.activity);
  try {
    const env = { ...request.env, [MARKER]: request.id } as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv;
    const child = spawn("/bin/sh", ["-c", request.command], { cwd: request.cwd, env, detached: true });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    watcher.started(child.pid);
    return await attend(child, child.pid, request, transcript, stop);
  } catch (error) {
    const cause = hasCode(error, "E2BIG") ? "it is too long. Put it in a script, and run that." : messageOf(error);
    return { kind: "not_started", error: cause } satisfies ProcessEnd;
  } finally {
    transcript.close();
  }
}

async function attend(
  child: ChildProcessWithoutNullStreams,
  group: number,
  { id, input }: ProcessRequest,
  transcript: TranscriptWriter,
  stop: AbortSignal,
): Promise<ProcessEnd> {
  const output = { stdout: new Excerpt(STDOUT_HALF, STDOUT_HALF), stderr: new Excerpt(0, STDERR_TAIL) };
  for (const kind of ["stdout", "stderr"] as const) {
    child[kind].setEncoding("utf8").on("data", (text: string) => {
      output[kind].add(text);
      transcript.append(kind, text);
    });
  }
  // Most commands never read their input, and close it by exiting.
  child.stdin.on("error", () => {}).end(input);

  const closed = once(child, "close").then(() => true);
  const closesWithin = (ms: number) => Promise.race([closed, sleep(ms, false, { ref: false })]);
  await Promise.race([once(child, "exit"), once(stop, "abort")]);
  const stopped = stop.aborted;

  // Searching every process is slow, so a clean exit that visibly left nothing behind is taken at its word.
  const tidy = child.exitCode === 0 && !signalGroup(group, 0) && (await closesWithin(100));
  if (!tidy) await endTrees({ runs: [id], groups: [group] }, GRACE_MS);
  if (!(await closesWithin(GRACE_MS))) for (const pipe of child.stdio) pipe?.destroy();

  if (stopped) return { kind: "stopped" };
  const { exitCode: code, signalCode: signal } = child;
  return { kind: "exited", code, signal, stdout: String(output.stdout), stderr: String(output.stderr) };
}
