import { type ChildProcess, fork } from "node:child_process";
import { installation } from "../installation";
import { Signal } from "../signal";
import { endTrees } from "./process-tree";
import {
  type FromHelper,
  type ProcessEnd,
  type ProcessRequest,
  runOf,
  type SentRequest,
  type ToHelper,
} from "./protocol";

export interface Listener {
  /** Anything that is written to the process before this call is lost. */
  started?(): void;
  /** Its latest line, a few times a second. */
  activity?(text: string): void;
  /** Its standard output as it comes, if the request had no `input`. A flood waits for the promise that it may return. */
  output?(text: string): unknown;
}

interface Pending {
  pid?: number;
  listener: Listener;
  resolve(end: ProcessEnd): void;
}

/** The server's side of the helper process, which starts on first use and again if it dies. */
export class Processes {
  /** The resident bytes of each run's processes, at one moment. */
  readonly sampled = new Signal<Record<string, number>>();
  /** The id of a run with a process that could not be ended. */
  readonly survived = new Signal<string>();
  private helper?: ChildProcess;
  /** The parts of input that the helper has. */
  private sent: string[] = [];
  private readonly pending = new Map<string, Pending>();

  /** Resolves only when the command's whole process tree is gone. */
  async run(request: ProcessRequest, listener: Listener, signal: AbortSignal): Promise<ProcessEnd> {
    if (signal.aborted) return { kind: "stopped" };
    const stop = () => this.tell({ type: "stop", id: request.id });
    signal.addEventListener("abort", stop);
    try {
      const end = await new Promise<ProcessEnd>((resolve) => {
        this.helper ??= this.startHelper();
        this.pending.set(request.id, { listener, resolve });
        this.tell({ type: "start", request: this.withoutRepeats(request) });
      });
      // The helper also stops its processes when it is itself told to end.
      return end.kind === "stopped" && !signal.aborted ? { kind: "lost" } : end;
    } finally {
      signal.removeEventListener("abort", stop);
    }
  }

  /** Writes to the standard input of a process whose request had no `input`. */
  write(id: string, text: string): void {
    this.tell({ type: "write", id, text });
  }

  /** Ends whatever is left of runs that an earlier server started. */
  async endLeftovers(runs: string[]): Promise<void> {
    if (runs.length === 0 || (await endTrees({ runs }, 500))) return;
    for (const id of runs) this.survived.emit(runOf(id));
  }

  close(): void {
    if (this.helper?.connected) this.helper.disconnect();
  }

  /** The commands of a wide phase all read the same long inputs. */
  private withoutRepeats(request: ProcessRequest): SentRequest {
    const input = request.input?.map((part, place) => (part === this.sent[place] ? null : part));
    Object.assign(this.sent, request.input);
    return { ...request, input };
  }

  private tell(message: ToHelper): void {
    // If the helper has died, its exit reports the loss.
    this.helper?.send(message, () => {});
  }

  private startHelper(): ChildProcess {
    this.sent = [];
    // Detached, so that a Ctrl-C or a kill aimed at the server's group leaves it alive to clean up.
    const helper = fork(installation.helper, {
      detached: true,
      // Each fork costs more for every thread and every page of memory that the helper has.
      execArgv: ["--optimize-for-size", "--single-threaded", "--v8-pool-size=1"],
      // JSON would escape, and so go through, every character of a long briefing.
      serialization: "advanced",
      stdio: ["ignore", "ignore", 2, "ipc"],
    });
    helper.on("message", (message: FromHelper) => this.hear(message));
    helper.on("error", () => this.lose(helper));
    helper.on("exit", () => this.lose(helper));
    return helper;
  }

  private hear(message: FromHelper): void {
    if (message.type === "sampled") this.sampled.emit(message.bytesByRun);
    else if (message.type === "survived") this.survived.emit(runOf(message.id));
    else this.hearOfProcess(message);
  }

  private hearOfProcess(message: Exclude<FromHelper, { type: "sampled" | "survived" }>): void {
    const pending = this.pending.get(message.id);
    if (!pending) return;
    if (message.type === "started") {
      pending.pid = message.pid;
      pending.listener.started?.();
    } else if (message.type === "activity") pending.listener.activity?.(message.text);
    else if (message.type === "output") {
      const taken = Promise.resolve(pending.listener.output?.(message.text));
      // This waits one turn, so that the work that the listener started is done and other callers have been served.
      if (message.paused) void taken.then(() => setImmediate(() => this.tell({ type: "resume", id: message.id })));
    } else {
      this.pending.delete(message.id);
      pending.resolve(message.end);
    }
  }

  private async lose(helper: ChildProcess): Promise<void> {
    if (this.helper !== helper) return;
    this.helper = undefined;
    const lost = new Map(this.pending);
    this.pending.clear();
    if (lost.size === 0) return;
    await endTrees({ runs: [...lost.keys()], groups: [...lost.values()].flatMap(({ pid }) => pid ?? []) }, 500);
    for (const { resolve } of lost.values()) resolve({ kind: "lost" });
  }
}
