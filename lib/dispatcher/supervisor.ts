import type { CardStatus } from "../board/card";
import { DISPATCHER } from "../board/event";
import { messageOf } from "../board/refusal";
import type { Outcome } from "../board/run";
import type { Activity } from "../contract/views";
import type { Job, Runners } from "../runners/runner";
import type { GroupCommit, Work } from "../store/group-commit";
import { pause } from "../system/clock";
import { Signal } from "../system/signal";
import { type JobSupplies, prepareJob } from "./job";
import { LiveRun } from "./live-run";
import { endRun, type Started } from "./steps";

export interface Surroundings extends Omit<JobSupplies, "record"> {
  runners: Runners;
}

const RECORD_AGAIN_MS = 1000;

/** Sees each run through, from its start on record to its outcome on record. */
export class Supervisor {
  readonly activity = new Signal<Activity>();
  private readonly ended = new Signal();
  private readonly byCard = new Map<string, LiveRun>();
  private leaving = false;

  constructor(
    private readonly surroundings: Surroundings,
    private readonly commits: GroupCommit,
  ) {}

  /** Runs that the database shows as live were lost with an earlier server. They start again, using no attempt. */
  async recover(): Promise<void> {
    const { store, runners } = this.surroundings;
    const lost = store.runs.live();
    for (const [kind, runner] of Object.entries(runners)) {
      const its = lost.filter(({ profile }) => profile.kind === kind);
      if (its.length > 0) await runner.abandon?.(its);
    }
    const outcome: Outcome = { kind: "interrupted", reason: "The server stopped while this ran." };
    await Promise.all(lost.map((run) => this.commits.submit(DISPATCHER, (tx) => endRun(tx, run, outcome))));
  }

  async launch({ run, token }: Started): Promise<void> {
    const { id: runId, swarmId, cardId } = run;
    const live = new LiveRun(run, this.surroundings.clock, (text) =>
      this.activity.emit({ swarmId, cardId, runId, text }),
    );
    this.byCard.set(cardId, live);
    const result = await this.execute(live, token).catch(
      (error): Outcome => ({ kind: "failed", error: messageOf(error) }),
    );
    const outcome = live.finish(result);
    live.job?.transcript.close();
    await this.record(live, (tx) => endRun(tx, run, outcome));
    // The commit that ended this run may have started the card's next.
    if (this.byCard.get(cardId) === live) this.byCard.delete(cardId);
    this.ended.emit();
  }

  /** A run goes on only while its card is running, or is blocked on a permission that the run itself asked for. */
  cardChanged(cardId: string, status: CardStatus): void {
    const live = this.byCard.get(cardId);
    if (status === "running" || status === "blocked") live?.cardChanged.emit();
    else live?.stop({ kind: "cancelled" });
  }

  steer(cardId: string): void {
    this.byCard.get(cardId)?.steered.emit();
  }

  /** The job of the card's live run, unless that is being stopped. */
  jobOf(cardId: string): Job | undefined {
    const live = this.byCard.get(cardId);
    return live?.signal.aborted ? undefined : live?.job;
  }

  activityOf(cardId: string): string | null {
    return this.byCard.get(cardId)?.activity ?? null;
  }

  /** Lets live runs finish for a while, interrupts the rest, and resolves when every outcome is on record. */
  async drain(graceMs: number): Promise<void> {
    const cancelTimer = this.surroundings.clock.after(graceMs, () => {
      this.leaving = true;
      for (const live of this.byCard.values()) {
        live.stop({ kind: "interrupted", reason: "The server was shut down while this ran." });
      }
    });
    await this.ended.until(() => this.byCard.size === 0);
    cancelTimer();
  }

  private async execute(live: LiveRun, token: string): Promise<Outcome> {
    live.job = await prepareJob(live, token, { ...this.surroundings, record: (work) => this.record(live, work) });
    return this.surroundings.runners[live.run.profile.kind].run(live.job);
  }

  /** A result outlasts a full disk or a locked database: it is offered again until it is taken. */
  private async record(live: LiveRun, work: Work<void>): Promise<void> {
    for (;;) {
      try {
        return await this.commits.submit(DISPATCHER, work);
      } catch (error) {
        if (this.leaving) return;
        live.report(`Its result cannot be saved, and is being kept until it can: ${messageOf(error)}`);
        await pause(this.surroundings.clock, RECORD_AGAIN_MS);
      }
    }
  }
}
