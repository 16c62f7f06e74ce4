import { type PromptResponse, RequestError } from "@agentclientprotocol/sdk/unstable";
import type { Clock } from "../../system/clock";
import type { Job } from "../runner";
import type { Program } from "./program";

/** After a conclusion, the time that a turn has to end by itself. Its usage is reported only at its end. */
export const LEAVE_TAKING_MS = 15_000;
/** The time that a program has to honour a cancel, before it is ended. */
export const CANCEL_MS = 5000;

/** One prompt and its answer. ACP has no way to add to a turn, so feedback cuts it short to make way for the next. */
export class Turn {
  cancelled = false;
  private over = false;
  private asking = 0;
  private steered = false;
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
      if (this.cancelled && this.steered && error instanceof RequestError) return { stopReason: "cancelled" };
      throw error;
    } finally {
      this.over = true;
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
    this.program.agent.notify("session/cancel", { sessionId: this.sessionId }).catch(() => {});
  }
}
