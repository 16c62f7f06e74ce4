import { type PromptResponse, RequestError } from "@agentclientprotocol/sdk/unstable";
import { type Clock, pause } from "../../system/clock";
import { Signal } from "../../system/signal";
import type { Job } from "../runner";
import type { Program } from "./program";

/** After a conclusion, the time that a turn has to end by itself. Its usage is reported only at its end. */
export const LEAVE_TAKING_MS = 15_000;
/** The time that a program has to honour a cancel, before it is ended. */
export const CANCEL_MS = 5000;

/** Programs give up on a tool call after as little as a minute. Cancelling the turn takes some of what is left. */
export const CALL_MS = 44_000;

/** One prompt and its answer. ACP has no way to add to a turn, so feedback cuts it short to make way for the next. */
export class Turn {
  cancelled = false;
  private over = false;
  private asking = 0;
  private steered = false;
  private paused = false;
  private readonly moved = new Signal();
  private readonly cleanUps: (() => void)[] = [];

  constructor(
    private readonly program: Program,
    private readonly sessionId: string,
    private readonly job: Job,
    private readonly clock: Clock,
  ) {}

  async take(text: string): Promise<PromptResponse> {
    const { job, clock, sessionId } = this;
    const cancel = () => this.cancel();
    job.signal.addEventListener("abort", cancel);
    this.cleanUps.push(
      () => job.signal.removeEventListener("abort", cancel),
      job.board.concluded.listen(() => this.cleanUps.push(clock.after(LEAVE_TAKING_MS, () => this.cutOff()))),
      job.steered.listen(() => {
        this.steered = true;
        this.makeWay();
      }),
    );
    try {
      return await this.program.agent.request("session/prompt", { sessionId, prompt: [{ type: "text", text }] });
    } catch (error) {
      // Some programs report a cancel as an error.
      if (this.cancelled && (this.steered || this.paused) && error instanceof RequestError)
        return { stopReason: "cancelled" };
      throw error;
    } finally {
      this.over = true;
      this.moved.emit();
      for (const cleanUp of this.cleanUps) cleanUp();
    }
  }

  /** Feedback waits for a person's answer, or the card would go on showing a question that nobody is asking. */
  async whileAsking(answer: Promise<boolean>): Promise<boolean> {
    this.asking++;
    try {
      return await answer;
    } finally {
      this.asking--;
      this.makeWay();
    }
  }

  /**
   * Holds a tool call open for a wait, and ends the turn if that is long. The call is answered only after that, or the
   * program would take the answer to its model.
   */
  async endure(wait: Promise<unknown>): Promise<boolean> {
    const cancelTimer = this.clock.after(CALL_MS, () => {
      this.paused = true;
      this.cancel();
    });
    await Promise.race([wait, this.moved.until(() => this.cancelled || this.over)]).finally(cancelTimer);
    if (!this.cancelled && !this.over) return true;
    await Promise.race([this.moved.until(() => this.over), pause(this.clock, CANCEL_MS)]);
    return false;
  }

  private makeWay(): void {
    if (this.steered && this.asking === 0) this.cancel();
  }

  private cutOff(): void {
    this.cancel();
    this.cleanUps.push(this.clock.after(CANCEL_MS, () => void this.program.end()));
  }

  private cancel(): void {
    if (this.cancelled || this.over) return;
    this.cancelled = true;
    this.moved.emit();
    this.program.agent.notify("session/cancel", { sessionId: this.sessionId }).catch(() => {});
  }
}
