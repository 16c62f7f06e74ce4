import { type Actor, DISPATCHER } from "../board/event";
import { messageOf } from "../board/refusal";
import { hasWorker, type Run } from "../board/run";
import { OVER } from "../board/swarm";
import type { Capacity } from "../config/policy";
import { Fleet } from "../fleet/fleet";
import type { Runners } from "../runners/runner";
import type { Fact } from "../scheduler/facts";
import type { Decision } from "../scheduler/progress";
import type { Scheduler } from "../scheduler/scheduler";
import { type Attempt, type CommitObserver, GroupCommit, type Work } from "../store/group-commit";
import { InputLists } from "../store/input-lists";
import type { Gauges } from "../system/gauges";
import { Semaphore } from "../system/semaphore";
import { Signal } from "../system/signal";
import { CheckoutPool } from "../workspaces/git/checkout-pool";
import { SwarmChecks } from "./checks/swarm-checks";
import { Claims } from "./claims";
import { Confinement } from "./confinement";
import { applyDecision, type Started, setAside } from "./decisions";
import { schedulerOf, tell } from "./follow-store";
import { discardStaged } from "./guest-writer";
import { Headroom } from "./headroom/headroom";
import { HeldSwarms } from "./held-swarms";
import { HoldupLog } from "./holdup-log";
import { ReadAhead } from "./read-ahead";
import { Supervisor, type SupervisorOptions } from "./supervisor";

export interface DispatcherOptions
  extends Omit<SupervisorOptions, "toolSlots" | "runners" | "fleet" | "checkouts" | "headroom"> {
  runners: Runners;
  gauges: Gauges;
  capacity: Capacity;
  /** A background host starts only the cards of swarms that its clients have changed or waited for. */
  serves: "all" | "clients";
}

const TRY_AGAIN_MS = 1000;
/** The rest waits for the next commit, so that cancelling thousands of children holds up no request. */
const MOST_FACTS_IN_A_TURN = 500;
/** How often memory and disk are looked at while a card waits for them. */
export const LOOK_AGAIN_MS = 500;

/**
 * Keeps the scheduler in step with the database, and does what it asks. It takes its turn at the end of every commit,
 * so a finish and the starts that it allows reach the disk together; workers start only after that.
 */
export class Dispatcher implements CommitObserver {
  /** Fires after every commit, and after every failure to make one. */
  readonly changed = new Signal();
  /** Fires with what each commit changed. */
  readonly told = new Signal<Fact[]>();
  readonly commits: GroupCommit;
  readonly held: HeldSwarms;
  readonly supervisor: Supervisor;
  readonly claims: Claims;
  readonly fleet: Fleet;
  readonly checkouts: CheckoutPool;
  readonly headroom: Headroom;
  readonly checks: SwarmChecks;
  readonly inputLists: InputLists;
  readonly readAhead: ReadAhead;
  readonly toolSlots = new Semaphore(() => this.scheduler.slots.capacity.tools);
  scheduler: Scheduler;
  /** Why the last turn failed. It is tried again until one succeeds. */
  error: string | null = null;

  private readonly confinement: Confinement;
  private readonly clientSwarms = new Set<string>();
  private readonly holdups = new HoldupLog();
  private state: "recovering" | "dispatching" | "draining" | "stopped" = "recovering";
  private started: Started[] = [];
  private startedAt = Number.POSITIVE_INFINITY;
  private stale = false;
  private factsInTurn = 0;
  private cancelAlarm = () => {};
  private cancelLook = () => {};

  constructor(private readonly options: DispatcherOptions) {
    this.commits = new GroupCommit(options.store, options.clock, this);
    this.held = new HeldSwarms(this.commits);
    this.checkouts = new CheckoutPool(options.home.checkouts, options.home);
    this.confinement = new Confinement(options.store, options.config);
    this.inputLists = new InputLists(options.store);
    this.readAhead = new ReadAhead(options.store, () => this.scheduler.graph);
    this.claims = new Claims(options.store, () => this.turn());
    const isWaiting = ({ cardId }: Run) => Boolean(this.scheduler.graph.cards.get(cardId)?.awaits);
    this.headroom = new Headroom({
      ...options,
      isWaiting,
      slots: () => this.scheduler.slots,
      freeDisk: () => this.checkouts.discardIdle(),
    });
    this.fleet = new Fleet({
      ...options,
      isReachable: options.serves === "all",
      isWaiting,
      change: (actor, work) => this.change(actor, work),
      stop: (run, outcome) => this.supervisor.stop(run, outcome),
    });
    const runners = { ...options.runners, external: this.claims };
    const { fleet, toolSlots, checkouts, headroom } = this;
    this.supervisor = new Supervisor({ ...options, runners, fleet, toolSlots, checkouts, headroom }, this.commits);
    const commit = (work: Work<void>) => this.change(DISPATCHER, work);
    this.checks = new SwarmChecks({
      ...options,
      toolSlots,
      checkouts,
      headroom,
      commit,
      changed: this.changed,
      confinement: this.confinement,
    });
    this.scheduler = this.buildScheduler(options.capacity);
  }

  async start(): Promise<void> {
    this.takeOverHoldups();
    await discardStaged(this.options.store.staging.ids(), this);
    await this.supervisor.recover();
    await this.checkouts.clear();
    this.state = "dispatching";
    await this.turn();
    for (const id of this.scheduler.graph.swarms.keys()) this.followChecks(id);
  }

  async stop(graceMs: number): Promise<void> {
    this.state = "draining";
    const now = this.options.clock.now();
    for (const id of this.scheduler.graph.swarms.keys()) if (this.serves(id)) this.noteAbsence(id, now);
    await Promise.all([this.supervisor.drain(graceMs), this.checks.close()]);
    this.fleet.close();
    await this.checkouts.close();
    await this.turn().catch(() => {});
    this.state = "stopped";
    this.cancelAlarm();
    this.cancelLook();
  }

  /** Resolves once the work, and all that follows from it, is on disk. */
  change<Result>(actor: Actor, work: Work<Result>): Promise<Result> {
    return this.held.submit(actor, work);
  }

  get capacity(): Capacity {
    return this.scheduler.slots.capacity;
  }

  setCapacity(capacity: Capacity): void {
    this.scheduler.setCapacity(capacity);
    this.toolSlots.admit();
    this.commits.schedule();
  }

  noteMemory(bytesByRun: Record<string, number>): void {
    this.supervisor.noteMemory(bytesByRun);
    this.checks.noteMemory(bytesByRun);
    if (this.state === "dispatching" && this.headroom.shortOf()) this.lookAgain();
  }

  serves(swarmId: string): boolean {
    return this.options.serves === "all" || this.clientSwarms.has(swarmId);
  }

  serve(swarmId: string): void {
    if (this.serves(swarmId)) return;
    this.clientSwarms.add(swarmId);
    this.noteAbsence(swarmId, this.startedAt);
    this.scheduler.reconsider(swarmId);
    this.turn().then(
      () => this.followChecks(swarmId),
      () => {},
    );
  }

  applied(facts: Fact[], actor: Actor): void {
    if (actor !== DISPATCHER) for (const fact of facts) if ("swarmId" in fact) this.serve(fact.swarmId);
    tell(this.scheduler, facts, this.options.store, this.readAhead);
    this.inputLists.hear(facts);
    this.factsInTurn += facts.length;
  }

  closing(attempt: Attempt): void {
    this.error = null;
    try {
      if (this.stale) this.rebuild();
      this.headroom.beginTurn();
      this.factsInTurn = 0;
      for (let decision = this.nextDecision(); decision; decision = this.nextDecision()) {
        if (this.factsInTurn >= MOST_FACTS_IN_A_TURN) {
          this.commits.schedule();
          return;
        }
        this.take(decision, attempt);
      }
      this.recordHoldups(attempt);
    } catch (error) {
      this.error = messageOf(this.options.store.explain(error));
    }
  }

  committed(facts: Fact[]): void {
    this.holdups.saved();
    for (const fact of facts) {
      this.supervisor.hear(fact);
      if (fact.kind === "swarm_changed" || fact.kind === "swarm_reshaped") this.followChecks(fact.swarmId);
      if (fact.kind !== "swarm_changed" || !OVER.includes(fact.swarm.status)) continue;
      this.checkouts.discardThoseOf(fact.swarmId);
      this.confinement.forget(fact.swarmId);
    }
    this.told.emit(facts);
    for (const started of this.started.splice(0)) {
      void this.supervisor.launch(started).then(() => this.claims.release(started.run));
    }
    this.setAlarm();
    this.changed.emit();
  }

  rolledBack(error: unknown, began: boolean): void {
    this.error = messageOf(error);
    if (began) this.forgetCommit();
    this.setAlarm();
    this.changed.emit();
  }

  redoing(error: unknown): void {
    this.options.log.warn({ error: messageOf(error) }, "commit done again");
    this.forgetCommit();
  }

  private forgetCommit(): void {
    for (const { run } of this.started.splice(0)) {
      this.claims.release(run);
      this.fleet.roster.release(run);
      this.headroom.release(run);
    }
    this.holdups.forget();
    this.inputLists.forget();
    this.stale = true;
    try {
      this.rebuild();
    } catch {
      // The database cannot even be read. Nothing starts until a later turn manages to rebuild.
    }
  }

  private turn(): Promise<void> {
    return this.change(DISPATCHER, () => {});
  }

  private followChecks(swarmId: string): void {
    const node = this.scheduler.graph.swarms.get(swarmId);
    if (node && this.state === "dispatching" && this.serves(swarmId)) this.checks.follow(node.swarm);
  }

  private nextDecision(): Decision | undefined {
    const decision = this.scheduler.next(this.options.clock.now());
    return decision?.kind === "start_card" && this.state !== "dispatching" ? undefined : decision;
  }

  private take(decision: Decision, attempt: Attempt): void {
    try {
      const started = attempt(DISPATCHER, (tx) => {
        const begun = applyDecision(tx, decision, { confinement: this.confinement, inputLists: this.inputLists });
        if (begun?.run.profile.kind === "external" && hasWorker(begun.run)) this.claims.promise(tx, begun.run);
        return begun;
      });
      if (started) this.started.push(started);
      if (started) this.headroom.admit(started);
      if (decision.kind === "resume_run") this.headroom.resume();
      if (started?.run.profile.queue !== undefined) this.fleet.roster.setAside(started.run);
    } catch (error) {
      if (decision.kind !== "start_card") throw error;
      attempt(DISPATCHER, (tx) => setAside(tx, decision.cardId, messageOf(error)));
    }
  }

  private recordHoldups(attempt: Attempt): void {
    const changes = this.holdups.changes(this.scheduler, this.options.clock.now());
    if (changes.length === 0) return;
    attempt(DISPATCHER, ({ write }) => {
      for (const change of changes) write.holdups.insert(change);
    });
  }

  /** A server that crashes cannot say when, so a swarm counts as unserved from the last thing on its record. */
  private takeOverHoldups(): void {
    const { store, clock } = this.options;
    this.startedAt = clock.now();
    for (const { swarm } of this.scheduler.graph.swarms.values()) {
      this.holdups.inherit(store.holdups.ofSwarm(swarm));
      if (swarm.status === "running") this.noteAbsence(swarm.id, store.holdups.lastRecordAt(swarm.id));
    }
  }

  private noteAbsence(swarmId: string, since: number): void {
    if (this.scheduler.graph.swarms.get(swarmId)?.swarm.status !== "running") return;
    this.holdups.noteAbsence(swarmId, since, this.options.clock.now());
  }

  private setAlarm(): void {
    const { clock } = this.options;
    const wake = () => this.commits.schedule();
    const wakeAt = this.error === null ? this.scheduler.nextWakeAt() : undefined;
    this.cancelAlarm();
    this.cancelLook();
    if (this.state === "stopped") return;
    if (this.error !== null) this.cancelAlarm = clock.after(TRY_AGAIN_MS, wake);
    else if (wakeAt !== undefined) this.cancelAlarm = clock.at(wakeAt, wake);
    this.lookLater();
  }

  private lookLater(): void {
    if (this.headroom.shortOf()) this.cancelLook = this.options.clock.after(LOOK_AGAIN_MS, () => this.lookAgain());
  }

  private lookAgain(): void {
    this.cancelLook();
    if (this.headroom.lookAgain()) this.commits.schedule();
    else this.lookLater();
  }

  private rebuild(): void {
    this.scheduler = this.buildScheduler(this.scheduler.slots.capacity);
    this.stale = false;
  }

  private buildScheduler(capacity: Capacity): Scheduler {
    return schedulerOf(this.options.store, capacity, {
      serves: (swarmId) => this.serves(swarmId),
      isChanging: (swarmId) => this.held.has(swarmId),
      awaitsClaim: (node) => this.claims.awaitsClaim(node),
      awaitsMachine: (node) => this.fleet.obstacleTo(node),
      shortageFor: (node) => this.headroom.shortageFor(node),
    });
  }
}
