import type { Card, Dependency } from "../board/card";
import type { Phase } from "../board/phase";
import type { Run } from "../board/run";
import { workerOf } from "../board/steps";
import type { Swarm } from "../board/swarm";

export type ScheduledSwarm = Pick<
  Swarm,
  | "id"
  | "status"
  | "loose"
  | "workers"
  | "board"
  | "policyId"
  | "dir"
  | "workspace"
  | "rehearsal"
  | "finalCheck"
  | "rebuilding"
>;

export const SCHEDULED_FIELDS = [
  ...(["id", "swarmId", "phaseId", "parentId", "sequence", "key", "status", "priority", "expected"] as const),
  ...([
    "profile",
    "notBefore",
    "step",
    "review",
    "rounds",
    "failures",
    "owns",
    "conflict",
    "flags",
    "dropped",
    "each",
    "bestOf",
    "role",
  ] as const),
];

export type ScheduledCard = Pick<Card, (typeof SCHEDULED_FIELDS)[number]>;

export interface ScheduledRun {
  profile: string | null;
  awaits: Run["awaits"];
}

/** All that the scheduler needs to know of a swarm. Phases and cards are in order. */
export interface SwarmGraph {
  swarm: ScheduledSwarm;
  phases: Phase[];
  cards: ScheduledCard[];
  dependencies: Dependency[];
  live: (ScheduledRun & { cardId: string })[];
}

/** The same, with cards and dependencies that may be read only as they are taken. */
export interface PagedGraph extends Omit<SwarmGraph, "cards" | "dependencies"> {
  cards: Iterable<ScheduledCard>;
  dependencies: Iterable<Dependency>;
}

/** What the scheduler is told. Each fact states how things now are, so hearing one twice does no harm. */
export type Fact =
  | SwarmFact
  | { kind: "swarm_reshaped"; swarmId: string }
  | { kind: "profile_changed"; profile: string; resting: boolean };

export type SwarmFact = { swarmId: string } & (
  | { kind: "swarm_added"; graph: PagedGraph }
  | { kind: "swarm_changed"; swarm: ScheduledSwarm }
  | { kind: "phase_changed"; phase: Phase }
  | { kind: "cards_added"; cards: ScheduledCard[]; dependencies: Dependency[] }
  | { kind: "card_changed"; card: ScheduledCard }
  | { kind: "card_edited"; card: ScheduledCard }
  | { kind: "card_linked"; cardId: string; afterId: string }
  | { kind: "card_unlinked"; cardId: string; afterId: string }
  | { kind: "run_changed"; cardId: string; run: ScheduledRun | null }
);

/** Copies the few fields that matter here, so that no prompt stays in memory. `profile` becomes the next step's. */
export function lean(card: ScheduledCard): ScheduledCard {
  const { id, swarmId, phaseId, parentId, sequence, key, status, priority, expected, notBefore, step } = card;
  const { rounds, failures, conflict, flags, dropped, each, bestOf, role } = card;
  // Its items hold these terms. Held by the card itself, they would keep its items waiting.
  const [owns, review] = each === null ? [card.owns, card.review] : [null, null];
  const profile = workerOf(card);
  // biome-ignore format: one field to a line would hide that this is a plain copy
  return {
    id, swarmId, phaseId, parentId, sequence, key, status, priority, expected, notBefore, step,
    rounds, failures, conflict, flags, dropped, each, bestOf, role, owns, review, profile,
  };
}
