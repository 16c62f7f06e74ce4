import { mkdir, writeFile } from "node:fs/promises";
import { DISPATCHER } from "../board/event";
import { messageOf } from "../board/refusal";
import type { Outcome, Run } from "../board/run";
import type { Activity } from "../contract/views";
import type { Job, Runners } from "../runners/runner";
import { briefingFor } from "../store/briefings";
import type { GroupCommit, Work } from "../store/group-commit";
import type { Store } from "../store/store";
import type { Clock } from "../system/clock";
import type { Home } from "../system/home";
import { Signal } from "../system/signal";
import { keepArtifacts } from "../workspaces/artifacts";
import { prepareWorkspace } from "../workspaces/workspace";
import { LiveRun } from "./live-run";
import { endRun, type Started } from "./steps";

export interface Surroundings {
  store: Store;
  home: Home;
  clock: Clock;
  runners: Runners;
  /** The API's origin. */
  url: string;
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
    const live = new LiveRun(run, this.surroundings.clock);
    this.byCard.set(run.cardId, live);
    const result = await this.execute(live, token).catch(
      (error): Outcome => ({ kind: "failed", error: messageOf(error) }),
    );
    const outcome = live.finish(result);
    await this.record((tx) => endRun(tx, run, outcome));
    // The commit that ended this run may have started the card's next.
    if (this.byCard.get(run.cardId) === live) this.byCard.delete(run.cardId);
    this.ended.emit();
  }

  stop(cardId: string): void {
    this.byCard.get(cardId)?.stop({ kind: "cancelled" });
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
    const { store, home, runners, url } = this.surroundings;
    const { run } = live;
    const files = home.run(run.id);
    const briefing = briefingFor(run, store);
    const swarm = store.swarms.get(run.swarmId);
    await mkdir(files.dir, { recursive: true });
    await writeFile(files.briefing, JSON.stringify(briefing), { mode: 0o400 });
    const workspace = await prepareWorkspace(swarm, run.cardId, home);

    const job: Job = {
      run,
      briefing,
      workspace,
      files,
      api: { url, token },
      signal: live.signal,
      report: (text) => this.report(live, text),
      meter: (request) => this.record((tx) => tx.store.runs.insertRequest({ ...request, runId: run.id })),
    };
    const outcome = await runners[run.profile.kind].run(job);
    if (outcome.kind !== "handed_off" || outcome.handoff.artifacts.length === 0) return outcome;
    const artifacts = await keepArtifacts(outcome.handoff.artifacts, workspace, files.artifacts, home);
    return { ...outcome, handoff: { ...outcome.handoff, artifacts } };
  }

  private report(live: LiveRun, text: string): void {
    const { id: runId, swarmId, cardId }: Run = live.run;
    live.hear(text);
    if (text) this.activity.emit({ swarmId, cardId, runId, text });
  }

  /** A result outlasts a full disk or a locked database: it is offered again until it is taken. */
  private async record(work: Work<void>): Promise<void> {
    for (;;) {
      const taken = await this.commits.submit(DISPATCHER, work).then(
        () => true,
        () => false,
      );
      if (taken || this.leaving) return;
      await new Promise<void>((resolve) => this.surroundings.clock.after(RECORD_AGAIN_MS, resolve));
    }
  }
}
