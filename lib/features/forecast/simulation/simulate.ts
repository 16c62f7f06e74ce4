import { Heap } from "heap-js";
import { type Dependency, hasEnded } from "../../../board/card";
import { fansOut } from "../../../board/fan-out";
import { groupBy } from "../../../board/lists";
import type { Capacity } from "../../../config/policy";
import type { ScheduledCard, SwarmGraph } from "../../../scheduler/facts";
import type { CardNode } from "../../../scheduler/nodes";
import type { Decision } from "../../../scheduler/progress";
import { Scheduler } from "../../../scheduler/scheduler";

/** A swarm from this moment on. Its cards' `expected` is the time that each has left, and `notBefore` counts from now. */
export interface Situation {
  /** `unborn` are the ids of the cards that come into being only once their parent runs. */
  graph: SwarmGraph & { unborn?: Set<string> };
  capacity: Capacity;
}

export interface Slot {
  card: ScheduledCard;
  start: number;
  end: number;
  /** The card whose finish let it start. */
  cause?: Slot;
}

export interface Simulation {
  seconds: number;
  /** The time that workers were busy, in all. */
  work: number;
  peak: number;
  /** In the order in which they ended. */
  slots: Slot[];
  /** The ids of the cards that it never came to: drafts, and those that a failure or a draft holds up. */
  stranded: Set<string>;
}

/** Runs the real scheduler on a virtual clock. Every card succeeds in its expected time, and every gate is open. */
export function simulate(situation: Situation): Simulation {
  return new Simulator(situation).run();
}

class Simulator {
  private readonly scheduler: Scheduler;
  private readonly swarmId: string;
  private readonly running = new Map<string, Slot>();
  private readonly endings = new Heap<Slot>((a, b) => a.end - b.end);
  private readonly result: Omit<Simulation, "stranded"> = { seconds: 0, work: 0, peak: 0, slots: [] };
  /** Each by the id of its parent. */
  private readonly unborn: Map<string | null, ScheduledCard[]>;
  private readonly linksOfUnborn: Map<string | null, Dependency[]>;
  private now = 0;
  private cause?: Slot;

  constructor({ graph, capacity }: Situation) {
    this.swarmId = graph.swarm.id;
    this.scheduler = new Scheduler(capacity, { serves: () => true, awaitsClaim: () => false });
    const phases = graph.phases.map((phase) => ({ ...phase, approve: false }));
    const parents = new Map(
      graph.cards.filter(({ id }) => graph.unborn?.has(id)).map((card) => [card.id, card.parentId]),
    );
    this.unborn = groupBy(graph.cards, ({ id }) => parents.get(id) ?? null);
    this.linksOfUnborn = groupBy(graph.dependencies, ({ cardId }) => parents.get(cardId) ?? null);
    this.scheduler.load([{ ...graph, ...this.takeBorn(null), phases, swarm: { ...graph.swarm, status: "running" } }]);
    for (const { cardId, awaits } of graph.live) {
      if (!awaits) this.occupy(this.node(cardId));
      this.addChildren(cardId);
    }
  }

  run(): Simulation {
    for (;;) {
      for (let decision = this.scheduler.next(this.now); decision; decision = this.scheduler.next(this.now))
        this.take(decision);
      const wakeAt = this.scheduler.nextWakeAt() ?? Number.POSITIVE_INFINITY;
      const next = this.endings.peek();
      if (next && next.end <= wakeAt) this.reachEnd(next);
      else if (wakeAt < Number.POSITIVE_INFINITY) this.now = wakeAt;
      else break;
    }
    const open = [...this.scheduler.graph.cards.values()].filter(({ card }) => !hasEnded(card.status));
    const stranded = [...open.map(({ card }) => card), ...[...this.unborn.values()].flat()];
    return { ...this.result, stranded: new Set(stranded.map(({ id }) => id)) };
  }

  /** With no parent, those that are there from the start. */
  private takeBorn(parentId: string | null): Pick<SwarmGraph, "cards" | "dependencies"> {
    const cards = this.unborn.get(parentId) ?? [];
    this.unborn.delete(parentId);
    return { cards, dependencies: this.linksOfUnborn.get(parentId) ?? [] };
  }

  private addChildren(parentId: string): void {
    if (this.unborn.has(parentId))
      this.scheduler.apply({ kind: "cards_added", swarmId: this.swarmId, ...this.takeBorn(parentId) });
  }

  private take(decision: Decision): void {
    const { scheduler, swarmId } = this;
    switch (decision.kind) {
      case "start_card":
      case "resume_run": {
        const node = this.node(decision.cardId);
        this.setCard(node, "running");
        this.setRun(node, null);
        this.occupy(node);
        this.addChildren(decision.cardId);
        return;
      }
      case "cancel_child":
        this.end(this.node(decision.cardId), "cancelled");
        return;
      case "open_phase":
      case "satisfy_phase": {
        const phase = scheduler.graph.phases.get(decision.phaseId)?.phase;
        const mark = decision.kind === "open_phase" ? { openedAt: 0 } : { satisfiedAt: 0 };
        if (phase) scheduler.apply({ kind: "phase_changed", swarmId, phase: { ...phase, ...mark } });
        for (const id of decision.kind === "satisfy_phase" ? decision.surplus : [])
          this.end(this.node(id), "cancelled");
        return;
      }
      case "judge_swarm": {
        const swarm = scheduler.graph.swarms.get(swarmId)?.swarm;
        if (swarm) scheduler.apply({ kind: "swarm_changed", swarmId, swarm: { ...swarm, status: decision.verdict } });
        return;
      }
      default:
        // The scheduler would give the same again, for ever.
        throw new Error(`A forecast cannot take the step "${decision.kind}".`);
    }
  }

  /** The time of a card that fans out orders the queue, and is spent by its members. */
  private occupy({ card }: CardNode): void {
    const slot = { card, start: this.now, end: this.now + (fansOut(card) ? 0 : card.expected), cause: this.cause };
    this.running.set(card.id, slot);
    this.endings.push(slot);
    this.result.peak = Math.max(this.result.peak, this.running.size);
  }

  /** A parent cannot finish before its children, and then has nothing left to do. */
  private reachEnd(slot: Slot): void {
    this.endings.pop();
    if (this.running.get(slot.card.id) !== slot) return;
    this.now = slot.end;
    this.cause = slot;
    const node = this.node(slot.card.id);
    const open = node.children.filter(({ card }) => !hasEnded(card.status)).map(({ card }) => card.id);
    if (open.length === 0) {
      this.end(node, "done");
      return;
    }
    this.vacate(node);
    node.card = { ...node.card, expected: 0 };
    this.setRun(node, open);
  }

  private end(node: CardNode, status: "done" | "cancelled"): void {
    this.vacate(node);
    if (node.live)
      this.scheduler.apply({ kind: "run_changed", swarmId: this.swarmId, cardId: node.card.id, run: null });
    this.setCard(node, status);
  }

  private vacate({ card }: CardNode): void {
    const slot = this.running.get(card.id);
    if (!slot) return;
    this.running.delete(card.id);
    // The heap still orders by the end that was expected, so a slot that is cut short is copied.
    if (!fansOut(card)) this.result.slots.push(slot.end === this.now ? slot : { ...slot, end: this.now });
    this.result.work += this.now - slot.start;
    this.result.seconds = this.now;
  }

  private setCard({ card }: CardNode, status: ScheduledCard["status"]): void {
    this.scheduler.apply({ kind: "card_changed", swarmId: this.swarmId, card: { ...card, status } });
  }

  private setRun({ card }: CardNode, awaits: string[] | null): void {
    this.scheduler.apply({
      kind: "run_changed",
      swarmId: this.swarmId,
      cardId: card.id,
      run: { profile: card.profile, awaits },
    });
  }

  private node(id: string): CardNode {
    const node = this.scheduler.graph.cards.get(id);
    if (!node) throw new Error(`The forecast has lost the card ${id}.`);
    return node;
  }
}
