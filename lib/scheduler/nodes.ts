import { hasEnded } from "../board/card";
import type { Phase } from "../board/phase";
import type { ScheduledCard, ScheduledSwarm } from "./facts";

/**
 * How a card counts towards its phase. `lost` is failed, cancelled, or stranded below a card that is; `asking` waits
 * for a person; and a draft does not count at all, nor does a card that was dropped.
 */
export type Standing = "draft" | "active" | "asking" | "lost" | "done";

export type Hold = { kind: "owns" | "conflict_turn"; by: CardNode } | { kind: "reviews"; limit: number };

export interface CardNode {
  card: ScheduledCard;
  readonly swarm: SwarmNode;
  /** What orders it: its phase or, for a child, its group of children. */
  readonly phase: PhaseNode;
  /** The plan's phase that it works in. */
  readonly home: PhaseNode;
  readonly parent?: CardNode;
  readonly children: CardNode[];
  readonly depth: number;
  /** Its place in its phase. */
  readonly index: number;
  /** Its place in its swarm, oldest first. */
  readonly serial: number;
  after: CardNode[];
  dependents: CardNode[];
  standing: Standing;
  /** How many of `after` are not done, and how many are lost. */
  unmet: number;
  lostAbove: number;
  /** Estimated seconds from its start to the next barrier, along the longest path. */
  rank: number;
  /** It has a run. A cancelled card does, until its processes are gone. */
  live: boolean;
  /** How many runs it and all the cards below it have. */
  liveWithin: number;
  /** Set while its run holds no slot: the cards that must end before it needs one again. */
  awaits: CardNode[] | null;
  /** How many runs are waiting for a reply from it. */
  askers: number;
  /** The profile whose limit that run counts against. */
  runsAs: string | null;
  /** Another card, or several, that keep it from starting, or from resuming, though its turn has come. */
  hold?: Hold;
  /** Its entry in the ready queue, while it has one. */
  placing?: Placing;
  /** Only the rest of its profile keeps it from starting. */
  resting: boolean;
  /** It is running, or will run with nobody's help. */
  moving: boolean;
}

/**
 * A phase, or a child group: the children of one parent that share an order. A group is ordered as a phase is that has opened
 * and goes on past failures, but it is none of its swarm's `phases`, so it holds up no other and sways no verdict.
 */
export interface PhaseNode {
  phase: Phase;
  readonly swarm: SwarmNode;
  /** Phases with no barrier between them share a tier. */
  readonly tier: number;
  readonly cards: CardNode[];
  readonly counts: Record<Standing, number>;
  /** In a sequential phase, the index of the card whose turn it is. */
  turn: number;
  readonly childGroups: PhaseNode[];
  /** Runs, slots held, and cards that are moving. A phase counts those of its child groups too. */
  live: number;
  busy: number;
  moving: number;
}

export interface SwarmNode {
  swarm: ScheduledSwarm;
  /** Its place among the swarms, oldest first. */
  readonly age: number;
  /** How many cards it has. */
  size: number;
  readonly phases: PhaseNode[];
  readonly share: Share;
  /** Its done cards that have a flag which holds the merge. */
  readonly flagged: Set<CardNode>;
  live: number;
  busy: number;
}

/** What workers are divided fairly between. Each swarm has its own; all loose cards have one together. */
export interface Share {
  busy: number;
  lastServed: number;
}

export function standingOf({ card, lostAbove }: CardNode): Standing {
  switch (card.status) {
    case "draft":
    case "done":
      return card.status;
    case "blocked":
    case "review":
      return "asking";
    case "failed":
    case "cancelled":
      return card.dropped ? "draft" : "lost";
    case "queued":
      return lostAbove > 0 ? "lost" : "active";
    case "running":
      return "active";
  }
}

export function isOpen({ phase }: PhaseNode): boolean {
  return phase.openedAt !== null;
}

/**
 * Only its check, review or merge is left. It keeps its files until then, so it must not wait for its turn, nor for a
 * run that is waiting: either may be waiting for those files.
 */
export function isPastWork({ card }: CardNode): boolean {
  return card.step !== "work";
}

/** The card whose turn must pass before this one's comes, if there is one. */
export function aheadInSequence(node: CardNode): CardNode | undefined {
  const { phase, cards, turn } = node.phase;
  return phase.mode === "sequential" && turn < node.index && !isPastWork(node) ? cards[turn] : undefined;
}

/**
 * The sequence in which another card has a run, if any. A card that was retried or moved can be due although one does.
 * In a phase's sequence, a card and all below it take their turn as one.
 */
export function busySequence(node: CardNode): PhaseNode | undefined {
  const isBusy = ({ phase, live, busy }: PhaseNode) =>
    phase.mode === "sequential" && (isPastWork(node) ? busy : live) > 0;
  if (isBusy(node.phase) && !node.live) return node.phase;
  return isBusy(node.home) && rootOf(node).liveWithin === 0 ? node.home : undefined;
}

export function rootOf(node: CardNode): CardNode {
  return node.parent ? rootOf(node.parent) : node;
}

/** Order allows it to start. A pause or a limit may still hold it. */
export function isDue(node: CardNode): boolean {
  return (
    node.card.status === "queued" &&
    !node.live &&
    node.unmet === 0 &&
    isOpen(node.phase) &&
    !aheadInSequence(node) &&
    !awaitedParent(node)
  );
}

/** An item or a candidate has no prerequisites or turn of its own, so it starts only while its parent runs. */
export function awaitedParent({ card, parent }: CardNode): CardNode | undefined {
  return card.role !== null && parent?.card.status !== "running" ? parent : undefined;
}

export function cardsOf(swarm: SwarmNode): CardNode[] {
  const cards: CardNode[] = [];
  // `flatMap` is ten times slower on a long list.
  for (const phase of swarm.phases.flatMap(withChildGroups)) for (const node of phase.cards) cards.push(node);
  return cards;
}

export function withChildGroups(phase: PhaseNode): PhaseNode[] {
  return [phase, ...phase.childGroups];
}

/** Its run has nothing left to wait for but a slot. Children mostly end in their order, so the last are looked at first. */
export function canResume({ awaits, card }: CardNode): boolean {
  return awaits !== null && card.status === "running" && !awaits.findLast((child) => !hasEnded(child.card.status));
}

/** Why a child is of no more use, if it is not. Nobody would revive it, and its parent must not wait for it. */
export function whyAbandoned({ card, parent, standing, after }: CardNode): string | undefined {
  if (!parent || hasEnded(card.status)) return undefined;
  if (hasEnded(parent.card.status)) return `Its parent ${parent.card.key} is ${parent.card.status}.`;
  const lost = standing === "lost" && after.find((earlier) => earlier.standing === "lost");
  return lost ? `It never started, because ${lost.card.key} was not done.` : undefined;
}

/** The peers that its run is waiting for a reply from. */
export function askedBy(node: CardNode): CardNode[] {
  return node.awaits?.filter((awaited) => awaited !== node && awaited.parent !== node) ?? [];
}

/**
 * Negative if `a` starts first: by priority, then cards that a peer is waiting for, whose wait will run out, then
 * children, who have a parent waiting, then the longest remaining path, then age.
 */
export function startOrder(a: Placing, b: Placing): number {
  return (
    b.priority - a.priority ||
    b.askers - a.askers ||
    b.depth - a.depth ||
    b.rank - a.rank ||
    a.age - b.age ||
    a.serial - b.serial
  );
}

export interface Placing {
  node: CardNode;
  notBefore: number;
  priority: number;
  askers: number;
  depth: number;
  rank: number;
  age: number;
  serial: number;
}

export function placingOf(node: CardNode): Placing {
  const { card, askers, depth, rank, swarm, serial } = node;
  return { node, notBefore: card.notBefore ?? 0, priority: card.priority, askers, depth, rank, age: swarm.age, serial };
}
