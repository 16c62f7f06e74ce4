import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import { messageOf } from "../../../../board/refusal";
import type { Processes } from "../../../../system/processes/processes";
import type { ProcessRequest } from "../../../../system/processes/protocol";
import type { Launch, LaunchEnd } from "../../../confined-process";

export type Launcher = (launch: Launch) => Promise<LaunchEnd>;

/** MCP over stdio. The SDK's own transport would spawn from the server, and leave the program's children behind. */
export class ProcessTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: () => void;
  /** Why the program is gone, unless it was told to go. */
  failure?: string;
  private readonly buffer = new ReadBuffer();
  private readonly closing = new AbortController();
  private ended?: Promise<void>;

  constructor(
    private readonly processes: Processes,
    private readonly request: ProcessRequest,
    private readonly launch: Launcher,
    private readonly signal: AbortSignal,
  ) {}

  /** Resolves when the program can be written to, and rejects if it cannot start. */
  start(): Promise<void> {
    const signal = AbortSignal.any([this.signal, this.closing.signal]);
    return new Promise((started, reject) => {
      const output = (text: string) => this.hear(text);
      this.ended = this.launch({ ...this.request, jsonRpc: true, signal, started, output })
        .then((end) => failureOf(end, this.request.argv[0]), messageOf)
        .then((failure) => {
          this.failure ??= failure;
          reject(new Error("It was closed before it started."));
          this.onclose?.();
        });
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.processes.write(this.request.id, serializeMessage(message));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.ended;
  }

  private hear(text: string): void {
    try {
      this.buffer.append(Buffer.from(text));
    } catch (error) {
      this.failure ??= `It sent too much at once: ${messageOf(error)}.`;
      this.closing.abort();
    }
    for (let more = true; more; ) {
      try {
        const message = this.buffer.readMessage();
        more = message !== null;
        if (message) this.onmessage?.(message);
      } catch {
        // This line only looked like a message, and the next may be one.
      }
    }
  }
}

function failureOf(end: LaunchEnd, program: string | undefined): string | undefined {
  if (end.kind === "stopped") return undefined;
  if (end.kind === "lost") return "Muster's helper process ended while it ran.";
  if (end.kind === "not_started")
    return end.missing ? `There is no program "${program}".` : end.error.replace(/\.?$/, ".");
  const how = end.signal ? `was killed by ${end.signal}` : `exited with code ${end.code}`;
  return `It ${how}${end.stderr.trim() ? `: ${end.stderr.trim()}\n` : "."}`;
}
