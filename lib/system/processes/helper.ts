import type { Channel } from "./channel";
import { MemoryWatch } from "./memory-watch";
import type { FromHelper, ProcessRequest, SentRequest, ToHelper } from "./protocol";
import { type ProcessWatcher, runProcess } from "./run-process";

/*
 * The entry of the helper process, which starts every worker process. Forking from a process this small does not
 * stall the server's event loop, a flood of output never reaches the server, and the helper outlives a killed
 * server just long enough to end its workers.
 */

const channels = new Map<string, Channel>();
const running = new Map<string, { stop(): void; ended: Promise<void> }>();
const lastParts: Buffer[] = [];
const memory = new MemoryWatch((bytesByRun) => send({ type: "sampled", bytesByRun }));

process.title = "muster-helper";
process.on("message", (message: ToHelper) => {
  if (message.type === "start") start(withWholeInput(message.request));
  else if (message.type === "write") channels.get(message.id)?.write(message.text);
  else if (message.type === "resume") channels.get(message.id)?.resume();
  else running.get(message.id)?.stop();
});
process.on("disconnect", shutDown);
process.on("SIGTERM", shutDown);

function withWholeInput(request: SentRequest): ProcessRequest<Buffer> {
  for (const [place, part] of request.input?.entries() ?? []) if (part !== null) lastParts[place] = Buffer.from(part);
  return { ...request, input: request.input && lastParts.slice(0, request.input.length) };
}

function start(request: ProcessRequest<Buffer>): void {
  const { id } = request;
  let stop = () => {};
  const stopped = new Promise<void>((resolve) => (stop = resolve));
  const watcher: ProcessWatcher = {
    started(pid, channel) {
      channels.set(id, channel);
      memory.add(id, pid);
      send({ type: "started", id, pid });
    },
    output: (text, paused) => send({ type: "output", id, text, paused }),
    activity: (text) => send({ type: "activity", id, text }),
    survived: () => send({ type: "survived", id }),
  };
  const ended = runProcess(request, watcher, stopped).then((end) => {
    running.delete(id);
    channels.delete(id);
    memory.remove(id);
    send({ type: "ended", id, end });
  });
  running.set(id, { stop, ended });
}

function send(message: FromHelper): void {
  // The callback swallows the error of writing to a server that has just died.
  if (process.connected) process.send?.(message, undefined, undefined, () => {});
}

async function shutDown(): Promise<void> {
  process.removeAllListeners("message");
  for (const { stop } of running.values()) stop();
  await Promise.all([...running.values()].map(({ ended }) => ended));
  process.exit(0);
}
