import { messageOf, Refusal } from "../../board/refusal";
import type { InputOf, OutputOf } from "../../contract";
import type { Client } from "../../contract/client";
import { FLEET_PROTOCOL } from "../../contract/fleet";
import { pause, systemClock, withTimeout } from "../../system/clock";
import { holdFor, TRY_AGAIN_MS } from "./board-connection";

type Introduction = Pick<InputOf<"checkIn">, "machine" | "name" | "queue" | "capacity">;
type State = InputOf<"checkIn">["state"];

const ANSWER_MS = 10_000;
const FINAL: Refusal["code"][] = ["bad_input", "unauthenticated", "forbidden"];

/** Keeps the board told that this machine is there, and whether it takes runs. */
export class Presence {
  private state: State = "starting";
  private heartbeat = 0;
  private trouble?: string;

  constructor(
    private readonly board: Client,
    private readonly self: Introduction,
    private readonly log: (connection: string) => void,
  ) {}

  /** Waits for a board that is down. Gives nothing if `signal` fires first, and throws if the board refuses. */
  async introduce(signal: AbortSignal): Promise<OutputOf<"checkIn"> | undefined> {
    while (!signal.aborted) {
      const terms = await this.checkIn(0, signal);
      if (terms) return terms;
    }
    return undefined;
  }

  /** Says so at once. A board that misses it hears it with the next check-in. */
  async become(state: State): Promise<void> {
    this.state = state;
    await this.send(0, AbortSignal.timeout(TRY_AGAIN_MS * 4)).catch(() => {});
  }

  /** Throws if the board no longer takes this worker's token. */
  async maintain(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) await this.checkIn(holdFor(this.heartbeat), signal);
  }

  private checkIn(wait: number, signal: AbortSignal): Promise<OutputOf<"checkIn"> | undefined> {
    return withTimeout(systemClock, wait * 1000 + ANSWER_MS, [signal], async (stopWaiting) => {
      try {
        const terms = await this.send(wait, stopWaiting);
        if (this.trouble) this.log("The board answers again.");
        this.trouble = undefined;
        this.heartbeat = terms.heartbeat;
        return terms;
      } catch (error) {
        // A board's config may be between two edits later on. At the start, the fault is more likely to last.
        if (error instanceof Refusal && (FINAL.includes(error.code) || this.state === "starting")) throw error;
        const trouble = stopWaiting.aborted ? "The board does not answer." : messageOf(error);
        if (trouble !== this.trouble && !signal.aborted) this.log(`${trouble} Trying again.`);
        this.trouble = trouble;
        await pause(systemClock, TRY_AGAIN_MS, signal);
        return undefined;
      }
    });
  }

  private send(wait: number, signal: AbortSignal) {
    return this.board.checkIn({ ...this.self, protocol: FLEET_PROTOCOL, state: this.state, wait }, signal);
  }
}
