import { Heap } from "heap-js";
import type { ScheduledCard } from "./facts";
import { type CardNode, type Placing, placingOf, startOrder } from "./nodes";

/**
 * The cards that order allows to start. Those under the same limits share a lane, so one look at the head of each lane
 * finds the next card, and a full profile or phase never holds up the cards of another.
 */
export class ReadyQueue {
  private readonly lanes = new Map<string, Heap<Placing>>();
  private readonly resting = new Heap<Placing>((a, b) => a.notBefore - b.notBefore);
  /** Cards mostly come in runs of one lane, and a name takes longer to make than an entry does. */
  private last?: { phaseId: string; card: ScheduledCard; lane: string };

  put(node: CardNode): void {
    const entry = placingOf(node);
    const known = node.placing;
    if (known && startOrder(known, entry) === 0 && known.notBefore === entry.notBefore) return;
    node.placing = entry;
    if (entry.notBefore > 0) this.resting.push(entry);
    else this.enterLane(entry);
  }

  remove(node: CardNode): void {
    node.placing = undefined;
  }

  /** Moves the cards whose pause is over into their lanes. */
  wake(now: number): void {
    for (let entry = this.head(this.resting); entry && entry.notBefore <= now; entry = this.head(this.resting)) {
      this.resting.pop();
      this.enterLane(entry);
    }
  }

  nextWakeAt(): number | undefined {
    return this.head(this.resting)?.notBefore;
  }

  best(hasRoom: (node: CardNode) => boolean): CardNode | undefined {
    let best: Placing | undefined;
    for (const [name, lane] of this.lanes) {
      const head = this.head(lane);
      if (!head) this.lanes.delete(name);
      else if (hasRoom(head.node) && (!best || fairOrder(head, best) < 0)) best = head;
    }
    return best?.node;
  }

  heads(): CardNode[] {
    return [...this.lanes.values()].flatMap((lane) => this.head(lane)?.node ?? []);
  }

  /** The first card of the lane that this one is in. */
  headFor(node: CardNode): CardNode | undefined {
    const lane = this.lanes.get(laneOf(node));
    return lane && this.head(lane)?.node;
  }

  private enterLane(entry: Placing): void {
    const { node } = entry;
    const { card } = node;
    const isAlike =
      this.last?.phaseId === node.phase.phase.id &&
      !node.swarm.swarm.loose &&
      this.last.card.step === card.step &&
      this.last.card.profile === card.profile;
    if (!this.last || !isAlike) this.last = { phaseId: node.phase.phase.id, card, lane: laneOf(node) };
    const name = this.last.lane;
    const lane = this.lanes.get(name);
    if (lane) lane.add(entry);
    else this.lanes.set(name, Heap.heapify([entry], startOrder));
  }

  /** An entry that is no longer its card's stays in its heap until it comes to the top, and is dropped then. */
  private head(heap: Heap<Placing>): Placing | undefined {
    for (let entry = heap.peek(); entry; entry = heap.peek()) {
      if (entry.node.placing === entry) return entry;
      heap.pop();
    }
    return undefined;
  }
}

/** Loose cards have no limits of their own, but their board and policy decide who may claim them. */
function laneOf({ card, phase, parent, swarm: { swarm } }: CardNode): string {
  const group = swarm.loose && !parent ? `${swarm.policyId}/${swarm.board}` : phase.phase.id;
  return `${group}/${card.step}/${card.profile ?? ""}`;
}

/** A free worker goes to the swarm that has the fewest, and among equals to the one that has waited longest. */
function fairOrder(a: Placing, b: Placing): number {
  const [first, second] = [a.node.swarm.share, b.node.swarm.share];
  if (first === second) return startOrder(a, b);
  return first.busy - second.busy || first.lastServed - second.lastServed || a.age - b.age;
}
