import { hasEnded } from "../board/card";
import { atOnce } from "../board/pieces";
import { holdsCards } from "../board/rehearsal";
import { isGoing } from "../board/swarm";
import type { Capacity } from "../config/policy";
import type { PagedGraph, ScheduledCard, ScheduledRun, ScheduledSwarm, SwarmFact, SwarmGraph } from "./facts";
import { Graph } from "./graph";
import { Holds } from "./holds";
import {
  askedBy,
  busySequence,
  type CardNode,
  canResume,
  cardsOf,
  isDue,
  isOpen,
  isPastWork,
  rootOf,
  type SwarmNode,
  whyAbandoned,
  withChildGroups,
} from "./nodes";
import { type Decision, nextAdvance } from "./progress";
import { ReadyQueue } from "./ready-queue";
import { askForRoom, type Shortage } from "./shortage";
import { Slots } from "./slots";

/** What the scheduler has to ask, because the database does not say. */
interface LiveState {
  /** Whether this process starts the swarm's cards. Call `reconsider` when the answer changes. */
  serves(swarmId: string): boolean;
  /** Only a part of a change to the swarm is stored so far, so nothing can be concluded from how it stands. */
  isChanging?(swarmId: string): boolean;
  /** The card is for an external worker, and none is asking for it now. */
  awaitsClaim(node: CardNode): boolean;
  /** The card is for a queue, and this is why no machine can take it now. */
  awaitsMachine?(node: CardNode): string | undefined;
  /** What this machine lacks for the card's next run. It is asked only of the first card of each queue. */
  shortageFor?(node: CardNode): Shortage | undefined;
}

/**
 * Decides what may happen next. It reads no clock and no database: it is told facts, and asked for steps. The work of
 * each follows the size of the change, not of the board.
 */
export class Scheduler {
  readonly graph = new Graph();
  readonly slots: Slots;
  readonly holds = new Holds(() => this.slots.capacity.reviews);
  /** The ids of the cards whose hold or rest has changed, for whoever wants to know to empty. */
  readonly heldAnew = new Set<string>();
  private readonly restingProfiles = new Set<string | null>();
  private readonly ready = new ReadyQueue();
  private readonly resumable = new Set<CardNode>();
  private readonly abandoned = new Map<CardNode, string>();
  /** The swarms that changed since they were last found to call for nothing. */
  private readonly unexamined = new Set<SwarmNode>();

  constructor(
    capacity: Capacity,
    readonly liveState: LiveState,
  ) {
    this.slots = new Slots(capacity);
  }

  /** Takes in these swarms as they now are, in place of what it knew of them. */
  load(graphs: PagedGraph[]): void {
    this.adopt(
      atOnce(this.graph.prepare(graphs)),
      graphs.flatMap(({ live }) => live),
    );
  }

  /** The second half of `load`, for swarms that were prepared a piece at a time. */
  adopt(prepared: Graph, live: SwarmGraph["live"]): void {
    for (const id of prepared.swarms.keys()) this.unload(id);
    this.graph.adopt(prepared);
    for (const run of live) this.setRun(run.cardId, run);
    for (const id of prepared.swarms.keys()) this.examine(id);
    this.requeueTouched();
  }

  /** Lets go of a swarm, with the slots and the files that its cards hold. */
  drop(swarmId: string): void {
    this.unload(swarmId);
    this.requeueTouched();
  }

  apply(fact: SwarmFact): void {
    if (fact.kind === "swarm_added") this.load([fact.graph]);
    else if (fact.kind === "swarm_changed") this.updateSwarm(fact.swarm);
    else if (fact.kind === "phase_changed") this.graph.updatePhase(fact.phase);
    else if (fact.kind === "cards_added") this.graph.addCards(fact.cards, fact.dependencies);
    else if (fact.kind === "card_changed") this.graph.updateCard(fact.card);
    else if (fact.kind === "card_edited") this.editCard(fact.card);
    else if (fact.kind === "card_linked") this.graph.addLink(fact.cardId, fact.afterId);
    else if (fact.kind === "card_unlinked") this.graph.unlink(fact.cardId, fact.afterId);
    else this.setRun(fact.cardId, fact.run);
    this.examine(fact.swarmId);
    this.requeueTouched();
  }

  setCapacity(capacity: Capacity): void {
    this.slots.capacity = capacity;
    for (const node of this.holds.recountReviews()) this.graph.touched.add(node);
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
    for (const node of swarm ? cardsInOpenPhases(swarm) : []) this.requeue(node);
  }

  /** Gives the same step again until it is told of the result. */
  next(now: number): Decision | undefined {
    return this.nextAdvance() ?? this.nextStart(now) ?? this.nextAdvance();
  }

  /** Its cards have changed, and its status or its phases have yet to follow. */
  isAboutToAdvance(swarmId: string): boolean {
    const swarm = this.graph.swarms.get(swarmId);
    return swarm !== undefined && nextAdvance(swarm) !== undefined;
  }

  /** When the next pause ends, which is a reason to call `next` without a new fact. */
  nextWakeAt(): number | undefined {
    return this.ready.nextWakeAt();
  }

  /** The first card of each queue. Once no step is left, the rest of that queue waits for the same as it does. */
  heads(): CardNode[] {
    return this.ready.heads();
  }

  /** A card that would fit does not overtake one that does not, or a large one might never start. */
  shortageAhead(node: CardNode): Shortage | undefined {
    return this.liveState.shortageFor?.(this.ready.headFor(node) ?? node);
  }

  private nextAdvance(): Decision | undefined {
    for (const [{ card }, reason] of this.abandoned) return { kind: "cancel_child", cardId: card.id, reason };
    for (const swarm of this.unexamined) {
      if (this.liveState.isChanging?.(swarm.swarm.id)) continue;
      const decision = nextAdvance(swarm);
      if (decision) return decision;
      this.unexamined.delete(swarm);
      if (isFinished(swarm)) this.drop(swarm.swarm.id);
    }
    return undefined;
  }

  private nextStart(now: number): Decision | undefined {
    this.ready.wake(now);
    if (!this.slots.hasRoom()) return undefined;
    const { isChanging, awaitsClaim, awaitsMachine, shortageFor } = this.liveState;
    for (const parent of this.resumable) {
      if (isChanging?.(parent.card.swarmId)) continue;
      // A card that it asked for a reply may have been retried since it ended.
      if (canResume(parent) && !this.slots.fullLimit(parent) && this.isStillFree(parent))
        return { kind: "resume_run", cardId: parent.card.id };
    }
    const canMove = (node: CardNode) => {
      if (this.slots.fullLimit(node) || isChanging?.(node.card.swarmId)) return false;
      if (awaitsClaim(node) || awaitsMachine?.(node)) return false;
      const shortage = shortageFor?.(node);
      return !shortage || shortage.needsPerson === true;
    };
    for (let node = this.ready.best(canMove); node; node = this.ready.best(canMove)) {
      if (!this.isStillFree(node)) continue;
      const [cardId, shortage] = [node.card.id, shortageFor?.(node)];
      return shortage ? { kind: "block_card", cardId, question: askForRoom(shortage) } : { kind: "start_card", cardId };
    }
    return undefined;
  }

  /** A hold may have come since the card joined its queue, which it then leaves. */
  private isStillFree(node: CardNode): boolean {
    this.requeue(node);
    if (node.hold) this.examine(node.card.swarmId);
    return !node.hold;
  }

  private unload(swarmId: string): void {
    const swarm = this.graph.swarms.get(swarmId);
    if (!swarm) return;
    for (const node of cardsOf(swarm)) {
      if (node.live) this.slots.setRun(node, null, null);
      if (node.hold || node.resting) this.heldAnew.add(node.card.id);
      this.ready.remove(node);
      this.resumable.delete(node);
      this.abandoned.delete(node);
    }
    for (const freed of this.holds.forget(swarm)) this.graph.touched.add(freed);
    this.unexamined.delete(swarm);
    this.graph.removeSwarm(swarm);
  }

  /** Another profile means another lane. */
  private editCard(card: ScheduledCard): void {
    const node = this.graph.cards.get(card.id);
    if (node) this.ready.remove(node);
    this.graph.editCard(card);
  }

  private updateSwarm(swarm: ScheduledSwarm): void {
    const node = this.graph.swarms.get(swarm.id);
    if (!node) return;
    const before = node.swarm;
    node.swarm = swarm;
    if (startsCards(before) === startsCards(swarm) && before.policyId === swarm.policyId) return;
    for (const card of cardsInOpenPhases(node)) {
      this.ready.remove(card);
      this.requeue(card);
    }
  }

  private setRun(cardId: string, run: ScheduledRun | null): void {
    const node = this.graph.cards.get(cardId);
    if (!node) return;
    const root = rootOf(node);
    const hadRuns = root.liveWithin > 0;
    this.countAsker(node, -1);
    this.slots.setRun(node, run, run?.awaits?.flatMap((id) => this.graph.cards.get(id) ?? []) ?? null);
    this.countAsker(node, 1);
    this.graph.touched.add(node);
    for (const { phase, cards, turn } of [node.phase, node.home]) {
      const next = phase.mode === "sequential" && cards[turn];
      if (next) this.graph.touched.add(next);
    }
    // A family's first run shuts the children of the others out of a sequence, and its last lets them in.
    const hasRuns = root.liveWithin > 0;
    if (node.home.phase.mode === "sequential" && hasRuns !== hadRuns) this.graph.touchChildGroups(node.home);
  }

  private countAsker(asker: CardNode, change: 1 | -1): void {
    for (const asked of askedBy(asker)) {
      asked.askers += change;
      this.graph.touched.add(asked);
    }
  }

  private examine(swarmId: string): void {
    const swarm = this.graph.swarms.get(swarmId);
    if (swarm) this.unexamined.add(swarm);
  }

  private requeueTouched(): void {
    const { touched } = this.graph;
    for (const node of touched) for (const freed of this.holds.note(node)) touched.add(freed);
    for (const node of touched) {
      this.requeue(node);
      this.unexamined.add(node.swarm);
    }
    touched.clear();
  }

  private requeue(node: CardNode): void {
    const { swarm } = node.swarm;
    const { resting, hold } = node;
    const isInTurn = isDue(node);
    node.resting = isInTurn && this.restingProfiles.has(node.card.profile);
    node.hold = isInTurn || canResume(node) ? this.holds.on(node) : undefined;
    if (resting !== node.resting || hold?.kind !== node.hold?.kind) this.heldAnew.add(node.card.id);
    if (node.hold) this.holds.park(node, node.hold);
    const due = isInTurn && !node.resting && !node.hold;
    if (due && startsCards(swarm) && this.liveState.serves(swarm.id)) this.ready.put(node);
    else this.ready.remove(node);

    if (canResume(node) && !node.hold) this.resumable.add(node);
    else this.resumable.delete(node);
    const reason = whyAbandoned(node);
    if (reason) this.abandoned.set(node, reason);
    else this.abandoned.delete(node);

    const works = node.live && node.standing !== "asking" && !node.hold && !waitsForChildren(node);
    // Behind a run of its own sequence, it moves only if that does.
    const moving = (due && (isPastWork(node) || !busySequence(node))) || works || waitsOutside(node);
    node.home.moving += Number(moving) - Number(node.moving);
    node.moving = moving;
  }
}

/** No other card can be due. */
function cardsInOpenPhases(swarm: SwarmNode): CardNode[] {
  return cardsOf({ ...swarm, phases: swarm.phases.filter(isOpen) });
}

function startsCards({ status, rehearsal }: ScheduledSwarm): boolean {
  return isGoing(status) && !holdsCards(rehearsal);
}

function isFinished({ swarm, phases }: SwarmNode): boolean {
  return (
    swarm.status === "done" &&
    phases.flatMap(withChildGroups).every(({ counts, cards }) => counts.done === cards.length)
  );
}

/** What it waits for is in another swarm, which may move though its own cannot. */
function waitsOutside({ swarm, parent, standing, unmet, hold }: CardNode): boolean {
  if (hold?.kind === "owns") return hold.by.swarm !== swarm;
  return swarm.swarm.loose && !parent && standing === "active" && unmet > 0;
}

function waitsForChildren(node: CardNode): boolean {
  const isOpenChild = ({ parent, card }: CardNode) => parent === node && !hasEnded(card.status);
  return node.card.status === "running" && node.awaits?.findLast(isOpenChild) !== undefined;
}
