import prettyMs from "pretty-ms";
import type { Outcome, Run } from "../board/run";
import type { Clock } from "../system/clock";

/** A run in progress: its clocks, its latest line, and the means to stop it. */
export class LiveRun {
  activity: string | null = null;
  private readonly controller = new AbortController();
  private stoppedAs?: Outcome;
  private lastHeard: number;
  private readonly cancelTimeout: () => void;
  private cancelStall = () => {};

  constructor(
    readonly run: Run,
    private readonly clock: Clock,
  ) {
    const { timeout, stall } = run.profile;
    const error = `It timed out after ${inWords(timeout)}. Raise "timeout" if it needs longer.`;
    this.cancelTimeout = clock.after(timeout * 1000, () => this.stop({ kind: "failed", error }));
    this.lastHeard = clock.now();
    if (stall !== null) this.watchForSilence(stall);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  hear(activity: string): void {
    this.lastHeard = this.clock.now();
    this.activity = activity || this.activity;
  }

  /** The first reason given is the one that counts. */
  stop(as: Outcome): void {
    this.stoppedAs ??= as;
    this.controller.abort();
  }

  /** A runner knows only that it was stopped, and this knows why. Work that was finished in time is kept. */
  finish(outcome: Outcome): Outcome {
    this.cancelTimeout();
    this.cancelStall();
    return outcome.kind === "handed_off" ? outcome : (this.stoppedAs ?? outcome);
  }

  private watchForSilence(stall: number): void {
    const left = this.lastHeard + stall * 1000 - this.clock.now();
    if (left > 0) {
      this.cancelStall = this.clock.after(left, () => this.watchForSilence(stall));
      return;
    }
    this.stop({ kind: "failed", error: `It stalled: it was silent for ${inWords(stall)}, its "stall" limit.` });
  }
}

function inWords(seconds: number): string {
  return prettyMs(seconds * 1000, { verbose: true });
}
