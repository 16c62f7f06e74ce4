import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { devNull } from "node:os";
import { messageOf } from "../../board/refusal";
import { hasCode } from "../files";
import { Mask } from "../masking/mask";
import { TranscriptWriter } from "../transcript-file";
import { type Channel, openChannel } from "./channel";
import { Excerpt } from "./excerpt";
import { MARKER } from "./process-table";
import { endTrees, signalGroup } from "./process-tree";
import { type ProcessEnd, type ProcessRequest, SHELL } from "./protocol";

const GRACE_MS = 2000;
export const MOST_STDOUT = 256 * 1024;
const STDERR_TAIL = 2000;
const STREAMS = ["stdout", "stderr"] as const;

export interface ProcessWatcher {
  started(pid: number, channel: Channel): void;
  /** Once it is `paused`, no more comes until the channel is resumed. */
  output(text: string, paused: boolean): void;
  activity(text: string): void;
  /** One of its processes could not be ended. */
  survived(): void;
}

/** Runs a program in a process group of its own, until it ends or `stop` resolves. When this resolves, nothing that the program started is left. */
export async function runProcess(request: ProcessRequest<Buffer>, watcher: ProcessWatcher, stop: Promise<void>) {
  const transcript = new TranscriptWriter(request.transcript ?? devNull, watcher.activity);
  try {
    const env = Object.assign({}, request.env, {
      [MARKER]: request.id,
    }) as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv;
    const [program = "", ...args] = findable(request);
    const child = spawn(program, args, { cwd: request.cwd, env, detached: true });
    if (child.pid === undefined) throw (await once(child, "error"))[0];
    const mask = new Mask(request.secrets);
    watcher.started(child.pid, openChannel(child, request, mask, watcher.output));
    return await attend(child, child.pid, request, { transcript, mask }, watcher, stop);
  } catch (error) {
    const cause = hasCode(error, "E2BIG") ? "it is too long. Put it in a script, and run that." : messageOf(error);
    return { kind: "not_started", error: cause, missing: hasCode(error, "ENOENT") } satisfies ProcessEnd;
  } finally {
    transcript.close();
  }
}

/**
 * macOS hides the environment of its own programs, the shell included, so where `ps` is asked the marker also stands in
 * a command line. That is a second shell's, which only waits: the command's own may replace itself by `exec`, and does
 * so unasked with its last program, as this one would but for its `exit`.
 */
function findable({ id, argv }: ProcessRequest<Buffer>): string[] {
  if (process.platform === "linux" || !/\/(ba)?sh$/.test(argv[0] ?? "")) return argv;
  return [SHELL, "-c", 'shift; "$@"; exit $?', SHELL, `${MARKER}=${id}`, ...argv];
}

async function attend(
  child: ChildProcessWithoutNullStreams,
  group: number,
  { id, input, most = MOST_STDOUT, hasInit }: ProcessRequest<Buffer>,
  { transcript, mask }: { transcript: TranscriptWriter; mask: Mask },
  watcher: ProcessWatcher,
  stop: Promise<void>,
): Promise<ProcessEnd> {
  const output = { stdout: new Excerpt(most / 2, most / 2), stderr: new Excerpt(0, STDERR_TAIL) };
  const masked = { stdout: mask.stream(), stderr: mask.stream() };
  function keep(kind: (typeof STREAMS)[number], text: string): void {
    if (!text) return;
    output[kind].add(text);
    transcript.append(kind, text);
  }
  for (const kind of STREAMS) {
    child[kind].setEncoding("utf8").on("data", (text: string) => {
      // The output of a program that is being talked to is its half of the conversation, and no sign of progress.
      if (kind === "stderr" || input !== undefined) keep(kind, masked[kind].push(text));
    });
  }

  const closed = once(child, "close");
  const closesWithin = (ms: number) =>
    new Promise<boolean>((resolve, reject) => {
      const timer = setTimeout(resolve, ms, false);
      closed.then(() => resolve(true), reject).finally(() => clearTimeout(timer));
    });
  const stopped = await Promise.race([once(child, "exit").then(() => false), stop.then(() => true)]);

  // Searching every process is slow, so a clean exit that visibly left nothing behind is taken at its word.
  // A sandbox's first process is still in the group when it has ended, until the system collects it.
  const tidy = child.exitCode === 0 && (hasInit || !signalGroup(group, 0)) && (await closesWithin(100));
  if (!tidy && !(await endTrees({ runs: [id], groups: [group] }, GRACE_MS))) watcher.survived();
  if (!tidy && !(await closesWithin(GRACE_MS))) for (const pipe of child.stdio) pipe?.destroy();
  for (const kind of STREAMS) keep(kind, masked[kind].end());

  if (stopped) return { kind: "stopped", stdout: String(output.stdout) };
  const { exitCode: code, signalCode: signal } = child;
  return { kind: "exited", code, signal, stdout: String(output.stdout), stderr: String(output.stderr) };
}
