import type { Card } from "../../board/card";
import type { Event } from "../../board/event";
import { fansOut } from "../../board/fan-out";
import type { Holdup, Ledger } from "../../board/ledger";
import { groupBy } from "../../board/lists";
import type { Phase } from "../../board/phase";
import type { Profile } from "../../board/profile";
import type { Run } from "../../board/run";
import type { Swarm } from "../../board/swarm";
import type { ModelRequest } from "../../board/usage";
import type { Store } from "../../store/store";
import type { Clock } from "../../system/clock";
import type { Interval } from "./intervals";

/** The running server, as reports see it. */
export interface Sources {
  store: Store;
  clock: Clock;
  dispatcher: { supervisor: { ledgerOf(run: Pick<Run, "id" | "cardId">): Ledger | undefined } };
}

/** A live run ends now. */
export interface PastRun extends Interval, Pick<Run, "id" | "cardId" | "purpose" | "attempt" | "outcome"> {
  profile: string | null;
  kind: Profile["kind"];
  /** Null if it was lost with the server that kept it. */
  ledger: Ledger | null;
  requests: ModelRequest[];
}

export type PastEvent = Pick<Event, "at" | "type" | "data">;

export interface PastCard extends Card {
  runs: PastRun[];
  events: PastEvent[];
  after: (Pick<Card, "status" | "endedAt"> & { afterId: string })[];
}

/** All that has happened in a swarm. Lists are oldest first. Everything else in this folder is arithmetic on it. */
export interface SwarmHistory {
  swarm: Swarm;
  phases: Phase[];
  cards: Map<string, PastCard>;
  /** Those that did work. A card that fans out has others, in which it only sees to its members. */
  runs: PastRun[];
  /** Those about no one card. */
  events: PastEvent[];
  holdups: Holdup[];
  /** How many its cards sent one another. */
  messages: number;
  /** Null until it starts. */
  life: Interval | null;
}

export function readHistory(swarmId: string, { store, clock, dispatcher }: Sources): SwarmHistory {
  const { swarmHistory } = store;
  const now = clock.now();
  const swarm = store.swarms.get(swarmId);
  const requests = groupBy(swarmHistory.requests(swarmId), ({ runId }) => runId);
  const runs = swarmHistory.runs(swarmId).map(({ startedAt, endedAt, ledger, ...run }) => ({
    ...run,
    start: startedAt,
    end: Math.max(startedAt, endedAt ?? now),
    ledger: endedAt === null ? (dispatcher.supervisor.ledgerOf(run) ?? null) : ledger,
    requests: requests.get(run.id) ?? [],
  }));
  const runsOf = groupBy(runs, ({ cardId }) => cardId);
  const eventsOf = groupBy(swarmHistory.events(swarmId), ({ cardId }) => cardId);
  const linksOf = groupBy(swarmHistory.links(swarmId), ({ cardId }) => cardId);
  const cards = store.cards.ofSwarm(swarmId).map((card): [string, PastCard] => {
    const { id } = card;
    return [id, { ...card, runs: runsOf.get(id) ?? [], events: eventsOf.get(id) ?? [], after: linksOf.get(id) ?? [] }];
  });
  const end = runs.reduce((latest, run) => Math.max(latest, run.end), swarm.settledAt ?? now);
  const working = new Set(cards.flatMap(([, card]) => workingRunsOf(card)));
  return {
    swarm,
    phases: store.phases.ofSwarm(swarmId),
    cards: new Map(cards),
    runs: runs.filter((run) => working.has(run)),
    events: eventsOf.get(null) ?? [],
    holdups: store.holdups.ofSwarm(swarm),
    messages: store.messages.ofSwarm(swarmId).length,
    life: swarm.startedAt === null ? null : { start: swarm.startedAt, end },
  };
}

/** Its runs that did work. Of a card that fans out, only its judge's did. */
export function workingRunsOf(card: PastCard): PastRun[] {
  return fansOut(card) ? card.runs.filter(({ purpose }) => purpose === "review") : card.runs;
}

/** Whether Muster saw all of how its time was spent. */
export function isMeasured({ kind, ledger }: PastRun): boolean {
  return ledger !== null && kind !== "external";
}
