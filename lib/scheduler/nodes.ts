import type { Phase } from "../board/phase";
import type { ScheduledCard, ScheduledSwarm } from "./facts";

/**
 * How a card counts towards its phase. `lost` is failed, cancelled, or stranded below a card that is; `asking` waits
 * for a person; and a draft does not count at all.
 */
export type Standing = "draft" | "active" | "asking" | "lost" | "done";

export interface CardNode {
  card: ScheduledCard;
  readonly swarm: SwarmNode;
  readonly phase: PhaseNode;
  /** Its place in its phase. */
  readonly index: number;
  /** Its place among all cards, oldest first. */
  readonly serial: number;
  after: CardNode[];
  dependents: CardNode[];
  standing: Standing;
  /** How many of `after` are not done, and how many are lost. */
  unmet: number;
  lostAbove: number;
  /** Estimated seconds from its start to the next barrier, along the longest path. */
  rank: number;
  /** It has a run that holds a slot. A cancelled card does, until its processes are gone. */
  live: boolean;
  /** Only the rest of its profile keeps it from starting. */
  resting: boolean;
  /** It is running, or will run with nobody's help. */
  moving: boolean;
}

export interface PhaseNode {
  phase: Phase;
  readonly swarm: SwarmNode;
  /** Phases with no barrier between them share a stage. */
  readonly stage: number;
  readonly cards: CardNode[];
  readonly counts: Record<Standing, number>;
  /** In a sequential phase, the index of the card whose turn it is. */
  turn: number;
  live: number;
  moving: number;
}

export interface SwarmNode {
  swarm: ScheduledSwarm;
  readonly phases: PhaseNode[];
  readonly share: Share;
  live: number;
}

/** What workers are divided fairly between. Each swarm has its own; all loose cards have one together. */
export interface Share {
  live: number;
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
      return "lost";
    case "queued":
      return lostAbove > 0 ? "lost" : "active";
    case "running":
      return "active";
  }
}

export function isOpen({ phase }: PhaseNode): boolean {
  return phase.openedAt !== null;
}

/** The card whose turn must pass before this one's comes, if there is one. */
export function aheadInSequence(node: CardNode): CardNode | undefined {
  const { phase, cards, turn } = node.phase;
  return phase.mode === "sequential" && turn < node.index ? cards[turn] : undefined;
}

/** Order allows it to start. A pause or a limit may still hold it. */
export function isDue(node: CardNode): boolean {
  return (
    node.card.status === "queued" && !node.live && node.unmet === 0 && isOpen(node.phase) && !aheadInSequence(node)
  );
}

export function cardsOf(swarm: SwarmNode): CardNode[] {
  return swarm.phases.flatMap((phase) => phase.cards);
}

/** Negative if `a` starts first: by priority, then the longest remaining path, then age. */
export function startOrder(a: Placing, b: Placing): number {
  return b.priority - a.priority || b.rank - a.rank || a.serial - b.serial;
}

export interface Placing {
  priority: number;
  rank: number;
  serial: number;
}

export function placingOf({ card, rank, serial }: CardNode): Placing {
  return { priority: card.priority, rank, serial };
}
