import { isGoing } from "../board/swarm";
import type { Capacity } from "../config/policy";
import type { ScheduledSwarm, SwarmFact, SwarmGraph } from "./facts";
import { Graph } from "./graph";
import { type CardNode, cardsOf, isDue, type SwarmNode } from "./nodes";
import { nextAdvance, type Step } from "./progress";
import { ReadyQueue } from "./ready-queue";
import { Slots } from "./slots";

/**
 * Decides what may happen next. It reads no clock and no database: it is told facts, and asked for steps. The work of
 * each follows the size of the change, not of the board.
 */
export class Scheduler {
  readonly graph = new Graph();
  readonly slots: Slots;
  private readonly restingProfiles = new Set<string | null>();
  private readonly ready = new ReadyQueue();
  /** The swarms that changed since they were last found to call for nothing. */
  private readonly unexamined = new Set<SwarmNode>();

  constructor(
    capacity: Capacity,
    /** Whether this process starts the swarm's cards. Call `reconsider` when the answer changes. */
    private readonly serves: (swarmId: string) => boolean = () => true,
  ) {
    this.slots = new Slots(capacity);
  }

  load(graphs: SwarmGraph[]): void {
    this.graph.addSwarms(graphs);
    for (const { swarm, live } of graphs) {
      for (const cardId of live) this.setLive(cardId, true);
      this.examine(swarm.id);
    }
    this.requeueTouched();
  }

  apply(fact: SwarmFact): void {
    if (fact.kind === "swarm_added") this.load([fact.graph]);
    else if (fact.kind === "swarm_changed") this.updateSwarm(fact.swarm);
    else if (fact.kind === "phase_changed") this.graph.updatePhase(fact.phase);
    else if (fact.kind === "card_added") this.graph.addCard(fact.card, fact.after);
    else if (fact.kind === "card_changed") this.graph.updateCard(fact.card);
    else if (fact.kind === "card_linked") this.graph.addLink(fact.cardId, fact.afterId);
    else if (fact.kind === "card_unlinked") this.graph.unlink(fact.cardId, fact.afterId);
    else this.setLive(fact.cardId, fact.live);
    this.examine(fact.swarmId);
    this.requeueTouched();
  }

  setResting(profile: string, resting: boolean): void {
    if (resting) this.restingProfiles.add(profile);
    else this.restingProfiles.delete(profile);
    for (const node of this.graph.cards.values()) if (node.card.profile === profile) this.graph.touched.add(node);
    this.requeueTouched();
  }

  reconsider(swarmId: string): void {
    const swarm = this.graph.swarms.get(swarmId);
    for (const node of swarm ? cardsOf(swarm) : []) this.requeue(node);
  }

  /** Gives the same step again until it is told of the result. */
  next(now: number): Step | undefined {
    for (const swarm of this.unexamined) {
      const step = nextAdvance(swarm);
      if (step) return step;
      this.unexamined.delete(swarm);
      if (isFinished(swarm)) this.graph.removeSwarm(swarm);
    }
    this.ready.wake(now);
    const node = this.slots.hasRoom() ? this.ready.best((candidate) => !this.slots.fullLimit(candidate)) : undefined;
    return node && { kind: "start_card", cardId: node.card.id };
  }

  /** When the next pause ends, which is the only reason to call `next` without a new fact. */
  nextWakeAt(): number | undefined {
    return this.ready.nextWakeAt();
  }

  private updateSwarm(swarm: ScheduledSwarm): void {
    const node = this.graph.swarms.get(swarm.id);
    if (!node) return;
    const wasGoing = isGoing(node.swarm.status);
    node.swarm = swarm;
    if (wasGoing !== isGoing(swarm.status)) this.reconsider(swarm.id);
  }

  private setLive(cardId: string, live: boolean): void {
    const node = this.graph.cards.get(cardId);
    if (!node) return;
    this.slots.setLive(node, live);
    this.graph.touched.add(node);
  }

  private examine(swarmId: string): void {
    const swarm = this.graph.swarms.get(swarmId);
    if (swarm) this.unexamined.add(swarm);
  }

  private requeueTouched(): void {
    for (const node of this.graph.touched) {
      this.requeue(node);
      this.examine(node.card.swarmId);
    }
    this.graph.touched.clear();
  }

  private requeue(node: CardNode): void {
    const { swarm } = node.swarm;
    node.resting = isDue(node) && this.restingProfiles.has(node.card.profile);
    const due = isDue(node) && !node.resting;
    if (due && isGoing(swarm.status) && this.serves(swarm.id)) this.ready.put(node);
    else this.ready.remove(node);

    // What a loose card waits for is in other swarms, which may move though its own cannot.
    const waitsOutside = swarm.loose && node.standing === "active" && node.unmet > 0;
    const moving = due || waitsOutside || (node.live && node.standing !== "asking");
    node.phase.moving += Number(moving) - Number(node.moving);
    node.moving = moving;
  }
}

function isFinished({ swarm, phases }: SwarmNode): boolean {
  return swarm.status === "done" && phases.every(({ counts, cards }) => counts.done === cards.length);
}
