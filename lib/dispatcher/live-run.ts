import prettyMs from "pretty-ms";
import type { RunWait } from "../board/ledger";
import { isExternal, type Outcome, type Run } from "../board/run";
import type { RemoteSite } from "../fleet/remote-site";
import type { RemoteTree } from "../fleet/remote-tree";
import type { Job } from "../runners/runner";
import type { Clock } from "../system/clock";
import { Signal } from "../system/signal";
import { Pulse } from "./pulse";
import { RunLedger } from "./run-ledger";

/** One for all runs: left to itself, `abort` makes a new one, and its stack trace costs more than a query. */
const STOPPED = new DOMException("The run was stopped.", "AbortError");

/** Otherwise a timeout would read as if the worker had hung. */
const DURING: Partial<Record<Run["stage"], string>> = {
  setup: ", while its workspace was being set up",
  checking: ", while it was being checked",
  merging: ", while it was being merged",
};

/** A run in progress: its clocks, which count awake time, its latest line, and the means to stop it. */
export class LiveRun {
  activity: string | null = null;
  stage: Run["stage"];
  /** Absent until its workspace is ready. */
  job?: Job;
  /** Present with the job, if its profile has a queue. */
  remote?: { site: RemoteSite; tree?: RemoteTree };
  /** Fires when a commit has changed the run, its swarm, its card or one of that card's children. */
  readonly changed = new Signal();
  readonly steered = new Signal();
  readonly ledger: RunLedger;
  readonly pulse: Pulse;
  /** What the sandbox has refused its worker, in sentences. */
  readonly refusals = new Set<string>();
  private controller?: AbortController;
  private stoppedAs?: Outcome;
  private deadline: number;
  private lastHeard: number;
  private waits = 0;
  private waitingSince = 0;
  private cancelAlarm = () => {};

  constructor(
    readonly run: Run,
    private readonly clock: Clock,
    private readonly onActivity: (text: string) => void,
  ) {
    this.stage = run.stage === "waiting" ? "working" : run.stage;
    this.ledger = new RunLedger(clock);
    this.pulse = new Pulse(clock);
    this.lastHeard = clock.awake();
    this.deadline = clock.awake() + run.profile.timeout * 1000;
    this.watchClocks();
  }

  /** It is made when something first asks: on Node 20 that costs as much as storing the run. */
  get signal(): AbortSignal {
    this.controller ??= new AbortController();
    if (this.isStopped) this.controller.abort(STOPPED);
    return this.controller.signal;
  }

  get isStopped(): boolean {
    return this.stoppedAs !== undefined;
  }

  /** Whether it is in a worker's hands elsewhere, and so can outlast this server. */
  isElsewhere(): boolean {
    if (this.remote) return this.remote.site.awaits(this.stage === "checking" ? "check" : "command");
    return isExternal({ ...this.run, stage: this.stage });
  }

  report(activity: string): void {
    this.lastHeard = this.clock.awake();
    if (!activity) return;
    this.activity = activity;
    this.pulse.hear(activity);
    this.onActivity(activity);
  }

  enter(stage: Run["stage"]): void {
    this.stage = stage;
    this.pulse.progress();
    this.report("");
    this.cancelAlarm();
    if (this.waits === 0) this.watchClocks();
  }

  /** Time spent waiting for a limit, an endpoint or a person is not the worker's, so it counts against neither clock. */
  async whileWaiting<Result>(cause: RunWait, reason: string, promise: Promise<Result>): Promise<Result> {
    const end = this.ledger.begin(cause);
    if (this.waits++ === 0) {
      this.waitingSince = this.clock.awake();
      this.pulse.beginWait();
      this.cancelAlarm();
    }
    this.job?.transcript.flush();
    this.report(reason);
    try {
      return await promise;
    } finally {
      end();
      if (--this.waits === 0) {
        this.deadline += this.clock.awake() - this.waitingSince;
        this.report(this.activity === reason ? "Working" : "");
        this.pulse.endWait();
        this.watchClocks();
      }
    }
  }

  /** Returns the function to call when the tool has ended. */
  timeTool(): () => void {
    return this.ledger.begin(this.stage === "working" ? "tool" : this.stage === "setup" ? "setup" : "check");
  }

  /** The first reason given is the one that counts. */
  stop(as: Outcome): void {
    this.stoppedAs ??= as;
    this.cancelAlarm();
    this.controller?.abort(STOPPED);
  }

  /** Leaves the run as it is on record, for the next server to take up. */
  leave(): void {
    this.cancelAlarm();
  }

  /** A runner knows only that it was stopped, and this knows why. Work that was finished in time is kept. */
  finish(outcome: Outcome): Outcome {
    this.stop(outcome);
    return outcome.kind === "handed_off" ? outcome : (this.stoppedAs ?? outcome);
  }

  private watchClocks(): void {
    if (this.isStopped) return;
    const { timeout } = this.run.profile;
    // Only the worker has to keep talking: a setup or a check may be silent for long and still be healthy.
    const { stall, lease } = this.stage === "working" ? this.run.profile : { stall: null, lease: null };
    const silence = lease ?? stall;
    const now = this.clock.awake();
    const stallsAt = this.lastHeard + (silence ?? Number.POSITIVE_INFINITY) * 1000;
    if (now >= this.deadline) {
      this.stop({
        kind: "failed",
        error: `It timed out after ${inWords(timeout)}${DURING[this.stage] ?? ""}. Raise "timeout" if it needs longer.`,
      });
    } else if (lease !== null && now >= stallsAt) {
      this.stop({
        kind: "interrupted",
        reason: `Its worker sent no heartbeat for ${inWords(lease)}, and lost its lease.`,
      });
    } else if (stall !== null && now >= stallsAt) {
      this.stop({ kind: "failed", error: `It stalled: it was silent for ${inWords(stall)}, its "stall" limit.` });
    } else {
      this.cancelAlarm = this.clock.after(Math.min(this.deadline, stallsAt) - now, () => this.watchClocks());
    }
  }
}

function inWords(seconds: number): string {
  return prettyMs(seconds * 1000, { verbose: true });
}
