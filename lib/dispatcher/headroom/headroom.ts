import { existsSync } from "node:fs";
import type { Card } from "../../board/card";
import { fansOut } from "../../board/fan-out";
import type { Profile } from "../../board/profile";
import type { Outcome, Run } from "../../board/run";
import type { Swarm } from "../../board/swarm";
import type { LiveConfig } from "../../config/live-config";
import type { ScheduledCard } from "../../scheduler/facts";
import type { CardNode } from "../../scheduler/nodes";
import type { Shortage } from "../../scheduler/shortage";
import type { Slots } from "../../scheduler/slots";
import type { Store } from "../../store/store";
import type { Clock } from "../../system/clock";
import type { Gauges } from "../../system/gauges";
import type { Home } from "../../system/home";
import { profileOfNextRun, type Started } from "../decisions";
import { type DiskDemand, diskDemandOf, type MemoryDemand, memoryDemandOf } from "./demand";
import { DiskRoom, type Moment } from "./disk-room";
import { Gauge } from "./gauge";
import { MemoryRoom } from "./memory-room";
import { likenessOf } from "./peaks";

interface HeadroomOptions {
  store: Store;
  home: Home;
  clock: Clock;
  config: LiveConfig;
  gauges: Gauges;
  slots(): Slots;
  isWaiting(run: Run): boolean;
  /** Gives back the disk that Muster holds only to save time. */
  freeDisk(): void;
}

interface Demands {
  memory?: MemoryDemand;
  disk?: DiskDemand;
}

export const RUNS_RECALLED = 1000;
/** How long a card waits for the disk with nothing live, before it asks a person. Removing a checkout takes a while. */
export const DISK_PATIENCE_MS = 30_000;

/** Says whether this machine has the memory and the disk for one more run. */
export class Headroom {
  /** The first cards of the queues that were held in the latest turn. */
  private readonly held = new Map<CardNode, Shortage["of"]>();
  private readonly memory: MemoryRoom;
  private readonly disk: DiskRoom;
  private readonly gauges: Gauge[];
  /** The scheduler replaces its copy of a card at each change, so these never go stale. */
  private readonly demands = new WeakMap<ScheduledCard, Demands>();
  private stuck?: { since: number; isStill: boolean };

  constructor(private readonly options: HeadroomOptions) {
    const { store, home, clock, config, gauges, slots, isWaiting } = options;
    const [memory, disk] = [new Gauge(() => gauges.memory(), clock), new Gauge(() => gauges.disk(home.root), clock)];
    this.gauges = [memory, disk];
    this.memory = new MemoryRoom({ gauge: memory, clock, isWaiting, limit: () => config.current.limits?.freeMemory });
    this.disk = new DiskRoom({
      gauge: disk,
      sizeOf: (dir) => gauges.sizeOf(dir),
      limit: () => config.current.limits?.freeDisk,
      checksAtOnce: () => slots().capacity.tools,
    });
    for (const { id, profile, swarm, bytes, outcome } of store.runs.latestPeaks(RUNS_RECALLED))
      this.memory.peaks.noteEnded(likenessOf(profile, swarm), id, bytes, outcome === "handed_off");
  }

  /** No reading changes within a turn, so all of its decisions stand on the same figures. */
  beginTurn(): void {
    this.held.clear();
    this.stuck = this.stuck?.isStill ? { ...this.stuck, isStill: false } : undefined;
    for (const gauge of this.gauges) gauge.forgetIfOld();
    this.memory.recount();
  }

  shortageFor(node: CardNode): Shortage | undefined {
    const shortage = this.memory.shortageFor(() => this.demandsOf(node).memory) ?? this.shortageOfDisk(node);
    if (shortage) this.held.set(node, shortage.of);
    return shortage;
  }

  shortOf(): Shortage["of"] | null {
    return this.held.values().next().value ?? null;
  }

  /** Whether a held card calls for a turn. Nothing announces that another program has freed memory or disk. */
  lookAgain(): boolean {
    const before = [...this.held];
    this.beginTurn();
    return before.some(([node, of]) => {
      const now = this.shortageFor(node);
      return now?.of !== of || now.needsPerson;
    });
  }

  admit({ run, card, swarm }: Started): void {
    const [memory, disk] = [memoryDemandOf(card, run.profile, swarm), diskDemandOf(run.profile, swarm)];
    if (memory) this.memory.admit(run, memory);
    if (disk) this.disk.admit(run, disk, !this.needsWorktree(card));
  }

  /** A run will take at least what its setup or its check took in a rehearsal. */
  expect(profile: Profile, swarm: Swarm, bytes: number): void {
    this.memory.peaks.noteEnded(likenessOf(profile, swarm), swarm.id, bytes, false);
  }

  resume(): void {
    this.memory.recount();
  }

  weigh(bytesByRun: Record<string, number>, isSettingUp: (run: Run) => boolean): void {
    this.memory.weigh(bytesByRun, isSettingUp);
  }

  /** Nothing waits for the answer. */
  measureWorktree(run: Run, moment: Moment): void {
    this.disk.measure(run, this.options.home.scratch(run.cardId), moment).catch(() => {});
  }

  /** A run whose start was not stored after all has no outcome. */
  release(run: Run, outcome?: Outcome): void {
    this.memory.release(run, outcome?.kind === "handed_off" && run.stage !== "checking");
    this.disk.release(run);
  }

  private shortageOfDisk(node: CardNode): Shortage | undefined {
    const { clock, slots, freeDisk } = this.options;
    const demand = node.swarm.swarm.workspace === "worktree" ? this.demandsOf(node).disk : undefined;
    const isAlone = slots().busy === 0;
    const shortage = demand && this.disk.shortageFor(demand, isAlone);
    if (!shortage || !isAlone) return shortage;
    if (!this.stuck) freeDisk();
    this.stuck = { since: this.stuck?.since ?? clock.awake(), isStill: true };
    return { ...shortage, needsPerson: clock.awake() - this.stuck.since >= DISK_PATIENCE_MS };
  }

  private demandsOf({ card: scheduled }: CardNode): Demands {
    const known = this.demands.get(scheduled);
    if (known) return known;
    const { cards, swarms, policies } = this.options.store;
    const [card, swarm] = [cards.get(scheduled.id), swarms.get(scheduled.swarmId)];
    const policy = policies.get(swarm.policyId);
    const profile = policy && profileOfNextRun(card, policy);
    const demands = profile ? this.findDemands(card, profile, swarm) : {};
    this.demands.set(scheduled, demands);
    return demands;
  }

  private findDemands(card: Card, profile: Profile, swarm: Swarm): Demands {
    // Its members do the work. Only its judge has a process, and none has a worktree.
    if (fansOut(card)) return card.step === "review" ? { memory: memoryDemandOf(card, profile, swarm) } : {};
    const disk = swarm.repository && this.needsWorktree(card) ? diskDemandOf(profile, swarm) : undefined;
    return { memory: memoryDemandOf(card, profile, swarm), disk };
  }

  /** A merge ends by removing a worktree, so it is never held for one. */
  private needsWorktree({ id, step }: Card): boolean {
    return step !== "merge" && !existsSync(this.options.home.scratch(id));
  }
}
