import type { ServerResponse } from "node:http";
import type { Clock } from "../../system/clock";

/** Gemini CLI drops a request that has had no headers for 60 s, and would lose its place in the endpoint's line. */
export const KEEP_ALIVE_MS = 20_000;

/** The answer to a program's request, kept alive for as long as the request waits for a model. */
export class Reply {
  /** Part of a model's answer has gone out, so no other answer can take its place. */
  begun = false;
  private readonly controller = new AbortController();
  private cancelKeepAlive = () => {};

  constructor(
    private readonly outgoing: ServerResponse,
    private readonly streams: boolean,
    private readonly clock: Clock,
  ) {
    this.keepAlive();
    const leave = () => {
      this.cancelKeepAlive();
      this.controller.abort();
    };
    if (outgoing.destroyed) leave();
    else outgoing.once("close", leave);
  }

  /** Fires when the program hangs up. */
  get abandoned(): AbortSignal {
    return this.controller.signal;
  }

  pass(piece: Uint8Array): void {
    this.begun = true;
    this.cancelKeepAlive();
    this.write(piece);
  }

  /** A broken answer must not look whole, or the program would act on half of it. */
  end(whole: boolean): void {
    this.cancelKeepAlive();
    if (whole) this.outgoing.end();
    else this.outgoing.destroy();
  }

  /** The status has been sent already, so a stream carries the error as an event. */
  refuse(status: number, body: string): void {
    const late = this.outgoing.headersSent;
    if (!late) this.outgoing.writeHead(status, { "content-type": "application/json", "x-should-retry": "false" });
    this.write(late && this.streams ? `event: error\ndata: ${body.replace(/[\r\n]+/g, " ")}\n\n` : body);
    this.end(!late || this.streams);
  }

  /** A blank line means nothing, both to a reader of events and to one of JSON. */
  private keepAlive(): void {
    this.cancelKeepAlive = this.clock.after(KEEP_ALIVE_MS, () => {
      this.write("\n");
      this.keepAlive();
    });
  }

  private write(piece: Uint8Array | string): void {
    if (!this.outgoing.headersSent) {
      this.outgoing.writeHead(200, { "content-type": this.streams ? "text/event-stream" : "application/json" });
    }
    this.outgoing.write(piece);
  }
}

/** In a shape that the clients of all four APIs find their message in. */
export function errorBody(message: string): string {
  return JSON.stringify({ type: "error", error: { type: "invalid_request_error", message } });
}
