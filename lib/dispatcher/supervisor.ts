import { DISPATCHER } from "../board/event";
import { fansOut } from "../board/fan-out";
import type { Ledger } from "../board/ledger";
import { isAgent, type Profile } from "../board/profile";
import { messageOf } from "../board/refusal";
import { hasWorker, isExternal, type Outcome, type Run } from "../board/run";
import { StorageFault } from "../board/storage-fault";
import type { Activity } from "../contract/status";
import { staysWithMachine } from "../fleet/fleet";
import { RemoteRunner } from "../fleet/remote-runner";
import type { Job, Runner } from "../runners/runner";
import { removeSandbox, removeSandboxOf } from "../sandbox/view";
import type { Fact } from "../scheduler/facts";
import { briefingFor } from "../store/briefings";
import type { GroupCommit, Work } from "../store/group-commit";
import { BusyMap } from "../system/busy-map";
import { pause } from "../system/clock";
import type { Log } from "../system/log";
import { Signal } from "../system/signal";
import { finishSweeps, leaveWorkspace, sweepAbandoned } from "../workspaces/git/nested/visits";
import { asSeenBy, type Started } from "./decisions";
import { endRun } from "./end-run";
import { outcomeOfError } from "./error-outcome";
import { runContest } from "./fan-out/contest";
import { runItems } from "./fan-out/items";
import { judge } from "./fan-out/judge";
import { prepareJob } from "./job";
import { LiveRun } from "./live-run";
import type { Pulse } from "./pulse";
import type { RunServices } from "./run-services";
import { carryOut } from "./steps/carry-out";

export interface SupervisorOptions extends Omit<RunServices, "record" | "change" | "remoteTreeOf"> {
  runners: Record<Profile["kind"], Runner>;
  log: Log;
}

const RECORD_AGAIN_MS = 1000;
/** How often a write is tried that fails although the database is well. */
const RECORD_TRIES = 10;

/** Sees each run through, from its start on record to its outcome on record. */
export class Supervisor {
  readonly activity = new Signal<Activity>();
  /** Fires when a job is ready, and when a run's end is on record. */
  private readonly moved = new Signal();
  private readonly byCard = new BusyMap<string, LiveRun>();
  private leaving = false;

  constructor(
    private readonly options: SupervisorOptions,
    private readonly commits: GroupCommit,
  ) {}

  /**
   * Takes up the runs that an earlier server left live. An external worker or another machine may well be at work
   * still, and gets a new lease. The rest were lost, and start again, using no attempt.
   */
  async recover(): Promise<void> {
    const { store, runners, fleet } = this.options;
    const left = store.runs.live().filter((run) => !fleet.leavesToServer(run));
    const goesOn = (run: Run) => isExternal(run) || staysWithMachine(run);
    const lost = left.filter((run) => !goesOn(run));
    // The runners of this machine all end processes in the same way, and a check's are a command's.
    if (lost.length > 0) await runners.command.abandon?.(lost);
    await Promise.all([this.options.home.sandboxes, this.options.home.live].map(removeSandbox));
    await sweepAbandoned(this.options.home, this.options, (finding) => this.options.log.warn(finding));
    const outcome: Outcome = { kind: "interrupted", reason: "The server stopped while this ran." };
    await Promise.all(
      lost.map((run) => this.commits.submit(DISPATCHER, (tx) => endRun(tx, run, outcome, this.options.home))),
    );
    for (const run of left.filter(goesOn)) {
      if (run.awaits) await this.commits.submit(DISPATCHER, (tx) => tx.stageRun(run, "waiting", []));
      const card = store.cards.get(run.cardId);
      const swarm = store.swarms.get(run.swarmId);
      void this.launch({
        run,
        token: "",
        card,
        swarm,
        briefing: briefingFor(run, card, swarm, store),
        recovered: true,
      });
      if (card.status !== "running") this.stop(run, card.status === "blocked" ? outcome : { kind: "cancelled" });
      // An agent's talk was the last server's. Its run is taken up only to bring its work back.
      else if (isAgent(run.profile) && hasWorker(run)) this.stop(run, outcome);
    }
  }

  async launch(started: Started): Promise<void> {
    const { run } = started;
    const { id: runId, swarmId, cardId } = run;
    const live = new LiveRun(run, this.options.clock, (text) => this.activity.emit({ swarmId, cardId, runId, text }));
    this.byCard.set(cardId, live);
    const result = await this.execute(live, started).catch((error) =>
      outcomeOfError(error, this.options.store, live.job?.run),
    );
    const outcome = live.finish(result);
    if (live.job && run.profile.sandbox) await this.sweepAfter(live.job);
    live.job?.transcript.close();
    live.job?.briefingFile.release();
    const ledger = live.ledger.read();
    const { fleet, home } = this.options;
    // Its place on a machine is free for whatever the same commit starts.
    fleet.roster.release(run);
    this.options.headroom.release(run, outcome);
    await this.record(
      live,
      (tx) => endRun(tx, run, outcome, home, ledger),
      (fault) => this.commits.submit(DISPATCHER, (tx) => endRun(tx, run, fault, home)),
    );
    fleet.dismiss(run);
    void live.remote?.tree?.close();
    if (run.profile.sandbox) void removeSandboxOf(home.run(runId));
    // The commit that ended this run may have started the card's next.
    if (this.byCard.get(cardId) === live) this.byCard.delete(cardId);
    this.moved.emit();
  }

  /** A run goes on only while its card is running, or is blocked on a permission that the run itself asked for. */
  hear(fact: Fact): void {
    if (fact.kind === "run_changed" && fact.run) this.byCard.get(fact.cardId)?.changed.emit();
    if (fact.kind === "swarm_changed")
      for (const live of this.byCard.values()) if (live.run.swarmId === fact.swarmId) live.changed.emit();
    if (fact.kind !== "card_changed") return;
    const { id, status, parentId } = fact.card;
    if (status === "running" || status === "blocked") this.byCard.get(id)?.changed.emit();
    else this.byCard.get(id)?.stop({ kind: "cancelled" });
    if (parentId !== null) this.byCard.get(parentId)?.changed.emit();
  }

  stop({ id, cardId }: Run, outcome: Outcome): void {
    const live = this.byCard.get(cardId);
    if (live?.run.id === id) live.stop(outcome);
  }

  hasRuns(): boolean {
    return this.byCard.size > 0;
  }

  steer(cardId: string): void {
    this.byCard.get(cardId)?.steered.emit();
  }

  /** The job of the card's live run, unless that is being stopped. */
  jobOf(cardId: string): Job | undefined {
    const live = this.byCard.get(cardId);
    return live?.isStopped ? undefined : live?.job;
  }

  async jobFor({ id, cardId }: Run, signal: AbortSignal): Promise<Job | undefined> {
    const job = () => (this.jobOf(cardId)?.run.id === id ? this.jobOf(cardId) : undefined);
    await this.moved.until(() => job() !== undefined || this.options.store.runs.get(id).outcome !== null, signal);
    return job();
  }

  activityOf(cardId: string): string | null {
    return this.byCard.get(cardId)?.activity ?? null;
  }

  pulseOf({ id, cardId }: Pick<Run, "id" | "cardId">): Pulse | undefined {
    const live = this.byCard.get(cardId);
    return live?.run.id === id ? live.pulse : undefined;
  }

  ledgerOf({ id, cardId }: Pick<Run, "id" | "cardId">): Ledger | undefined {
    const live = this.byCard.get(cardId);
    return live?.run.id === id ? live.ledger.read() : undefined;
  }

  noteMemory(bytesByRun: Record<string, number>): void {
    const sampled = [...this.byCard.values()].filter(({ run }) => run.id in bytesByRun);
    const bySwarm = new Map<string, number>();
    for (const { run } of sampled)
      bySwarm.set(run.swarmId, (bySwarm.get(run.swarmId) ?? 0) + (bytesByRun[run.id] ?? 0));
    for (const { run, ledger } of sampled) ledger.weigh(bytesByRun[run.id] ?? 0, bySwarm.get(run.swarmId) ?? 0);
    this.options.headroom.weigh(bytesByRun, ({ cardId }) => this.byCard.get(cardId)?.stage === "setup");
  }

  noteSurvivor(runId: string): void {
    for (const { run, ledger } of this.byCard.values()) if (run.id === runId) ledger.survivors = true;
  }

  /** Lets live runs finish for a while, interrupts the rest, and resolves when every outcome is on record. */
  async drain(graceMs: number): Promise<void> {
    const left = new Set<LiveRun>();
    const ours = () => [...this.byCard.values()].filter((live) => !left.has(live) && !live.isElsewhere());
    const leave = (live: LiveRun) => {
      left.add(live);
      live.leave();
      this.options.fleet.linkOf(live.run)?.leave();
    };
    const cancelTimer = this.options.clock.after(graceMs, () => {
      this.leaving = true;
      for (const live of this.byCard.values()) {
        if (!live.isElsewhere()) live.stop({ kind: "interrupted", reason: "The server was shut down while this ran." });
        else if (live.remote && !live.isStopped) leave(live);
      }
      this.moved.emit();
    });
    await this.moved.until(() => ours().length === 0);
    cancelTimer();
    for (const live of this.byCard.values()) leave(live);
    await Promise.all([finishSweeps(), removeSandbox(this.options.home.live)]);
  }

  /** What is found after its transcript has closed is only in the log. */
  private sweepAfter(job: Job): Promise<void> {
    return leaveWorkspace(job, this.options, (finding) => {
      job.notice(finding);
      this.options.log.warn(finding);
    });
  }

  private async execute(live: LiveRun, started: Started): Promise<Outcome> {
    const services: RunServices = {
      change: (actor, work) => this.commits.submit(actor, work),
      record: (work) => this.record(live, work, async (fault) => live.stop(fault)),
      remoteTreeOf: (cardId) => this.byCard.get(cardId)?.remote?.tree,
      ...this.options,
    };
    const { card } = started;
    const swarm = asSeenBy(card, started.swarm);
    const job = await prepareJob(live, { ...started, swarm }, services);
    live.job = job;
    this.moved.emit();
    const local = this.options.runners[live.run.profile.kind];
    const runner = live.remote ? new RemoteRunner(live.remote.site, local) : local;
    const context = { live, job, card, swarm, ...services };
    if (!fansOut(card)) return carryOut(runner, context);
    if (live.run.purpose === "review") return judge(runner, context);
    return (card.each === null ? runContest : runItems)({ ...context, swarm: started.swarm });
  }

  /**
   * A result outlasts a full disk or a locked database: it is offered again until it is taken. Any other error will not
   * pass with time, so the card is then given up to a person.
   */
  private async record(live: LiveRun, work: Work<void>, giveUp: (fault: Outcome) => Promise<void>): Promise<void> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.commits.submit(DISPATCHER, work, { isRepeatable: true });
      } catch (error) {
        if (this.leaving) return;
        const cause = messageOf(error);
        if (tries >= RECORD_TRIES && !(error instanceof StorageFault)) {
          const question = `Its result could not be saved: ${cause.replace(/\.?$/, ".")} Retry to go on.`;
          const [given] = await Promise.allSettled([giveUp({ kind: "blocked", on: "attention", question })]);
          if (given.status === "fulfilled") return;
        }
        live.report(`Its result cannot be saved, and is being kept until it can: ${cause}`);
        await pause(this.options.clock, RECORD_AGAIN_MS);
      }
    }
  }
}
