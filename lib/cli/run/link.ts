import { setTimeout as sleep } from "node:timers/promises";
import { type Client, Unreachable } from "../../contract/client";
import type { Connection } from "../connect";
import { connect } from "../connect";

/** Long enough for `muster serve` to claim a home that a host has just left, before another host is started. */
const RECONNECT_MS = 1000;
const MOST_TRIES = 30;
/** A request that was held this long had got through: Node gave up on it, and the server did not. */
const HELD_MS = 60_000;
/** How long to ask the server to hold a request. Node gives up on an answer after five minutes. */
export const POLL_SECONDS = 240;

/** A connection that outlasts the server's restart, or a host's giving way. */
export class Link {
  private constructor(
    public connection: Connection,
    private readonly token?: string,
  ) {}

  static async open(token?: string): Promise<Link> {
    return new Link(await connect(token), token);
  }

  /** The work must be safe to repeat. It calls `connected` when it gets through, to be given all its tries again. */
  async persist<Result>(work: (client: Client, connected: () => void) => Promise<Result>, most = MOST_TRIES) {
    for (let tries = 1; ; tries++) {
      const sentAt = Date.now();
      try {
        return await work(this.connection.client, () => {
          tries = 0;
        });
      } catch (error) {
        if (Date.now() - sentAt > HELD_MS) tries = 0;
        if (!(error instanceof Unreachable) || tries >= most) throw error;
        await sleep(RECONNECT_MS);
        this.connection = await connect(this.token);
      }
    }
  }
}
