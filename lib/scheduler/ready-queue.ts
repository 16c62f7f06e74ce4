import { Heap } from "heap-js";
import { type CardNode, type Placing, placingOf, startOrder } from "./nodes";

interface Entry extends Placing {
  node: CardNode;
  notBefore: number;
}

/**
 * The cards that order allows to start. Those under the same limits share a lane, so one look at the head of each lane
 * finds the next card, and a full profile or phase never holds up the cards of another.
 */
export class ReadyQueue {
  private readonly lanes = new Map<string, Heap<Entry>>();
  private readonly resting = new Heap<Entry>((a, b) => a.notBefore - b.notBefore);
  /** An entry that is no longer here stays in its heap until it comes to the top, and is dropped then. */
  private readonly current = new Map<CardNode, Entry>();

  put(node: CardNode): void {
    const entry = { node, notBefore: node.card.notBefore ?? 0, ...placingOf(node) };
    const known = this.current.get(node);
    if (known && startOrder(known, entry) === 0 && known.notBefore === entry.notBefore) return;
    this.current.set(node, entry);
    if (entry.notBefore > 0) this.resting.push(entry);
    else this.enterLane(entry);
  }

  remove(node: CardNode): void {
    this.current.delete(node);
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
    let best: Entry | undefined;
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

  private enterLane(entry: Entry): void {
    const name = laneOf(entry.node);
    const lane = this.lanes.get(name) ?? new Heap<Entry>(startOrder);
    this.lanes.set(name, lane);
    lane.push(entry);
  }

  private head(heap: Heap<Entry>): Entry | undefined {
    for (let entry = heap.peek(); entry; entry = heap.peek()) {
      if (this.current.get(entry.node) === entry) return entry;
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
function fairOrder(a: Entry, b: Entry): number {
  const [first, second] = [a.node.swarm.share, b.node.swarm.share];
  if (first === second) return startOrder(a, b);
  return first.busy - second.busy || first.lastServed - second.lastServed || a.age - b.age;
}
