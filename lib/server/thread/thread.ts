import { on } from "node:events";
import { setImmediate as nextTurn } from "node:timers/promises";
import { MessageChannel, Worker } from "node:worker_threads";
import type { Home } from "../../system/home";
import { installation } from "../../system/installation";
import {
  type FromThread,
  MOST_HEAP_KEPT,
  problemOf,
  type Reply,
  type ServerCalls,
  type ThreadJob,
  type ThreadResult,
} from "./protocol";

/** A page that follows a large swarm asks again within this time, and a thread takes a while to start. */
const IDLE_MS = 15_000;

/** From 2 GB on, V8 lets a heap grow fourfold between collections. Below, the lower the limit, the sooner it collects. */
const HEAP = {
  maxOldGenerationSizeMb: 1536,
  maxYoungGenerationSizeMb: 24,
};

/** The server's side of one thread, which starts when it is first needed and ends when it has been idle. */
export class Thread {
  private running?: ReturnType<typeof start>;
  private timer?: NodeJS.Timeout;

  constructor(private readonly home: Home) {}

  /** Give it one job at a time. Rejects only once the thread has ended, which `signal` makes it do. */
  async run(job: ThreadJob, calls: ServerCalls, signal: AbortSignal): Promise<ThreadResult> {
    clearTimeout(this.timer);
    this.running ??= start(this.home, () => this.end());
    const { worker, reply } = this.running;
    try {
      const body = "request" in job.task && "body" in job.task.request && job.task.request.body;
      worker.postMessage(job, body ? [body.buffer] : []);
      for await (const [message] of on(worker, "message", { signal, close: ["exit"] }) as AsyncIterable<[FromThread]>) {
        if ("call" in message) {
          reply(await answer(message, calls));
          // Its next call comes at once, and would be answered ahead of every request.
          await nextTurn();
        } else {
          if (message.heapBytes > MOST_HEAP_KEPT) await this.end();
          else this.timer = setTimeout(() => this.end(), IDLE_MS).unref();
          return message.result;
        }
      }
      throw new Error("The thread ended before its work did.");
    } catch (error) {
      await this.end();
      throw error;
    }
  }

  async end(): Promise<void> {
    const { running } = this;
    this.running = undefined;
    clearTimeout(this.timer);
    await running?.worker.terminate();
  }
}

function start({ root }: Home, onError: () => void) {
  const { port1, port2: replies } = new MessageChannel();
  const bell = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(installation.thread, {
    workerData: { root, replies, bell },
    transferList: [replies],
    execArgv: [],
    resourceLimits: HEAP,
  });
  worker.on("error", onError);
  function reply(answer: Reply): void {
    port1.postMessage(answer);
    Atomics.store(bell, 0, 1);
    Atomics.notify(bell, 0);
  }
  return { worker, reply };
}

async function answer({ call, args }: Extract<FromThread, { call: unknown }>, calls: ServerCalls): Promise<Reply> {
  try {
    return { value: await Reflect.apply(calls[call], calls, args) };
  } catch (error) {
    return { problem: problemOf(error) };
  }
}
