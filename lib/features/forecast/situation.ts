import { type Card, hasEnded } from "../../board/card";
import { wavesOf } from "../../board/delegation";
import { fansOut } from "../../board/fan-out";
import { groupBy } from "../../board/lists";
import type { Services } from "../../operations/call";
import type { SwarmRecords } from "../../plan/records";
import { lean, type ScheduledCard, type SwarmGraph } from "../../scheduler/facts";
import { secondsIn } from "../../store/remember";
import type { Situation } from "./simulation/simulate";
import type { Waves } from "./simulation/wave-advice";

/** A card that has outrun its expected time is taken to need this share of it still. */
export const LEAST_LEFT = 0.1;
/** Starting and recording a card is work too. On two cores, each of eight workers gets through an empty card in about this. */
export const LEAST_SECONDS = 0.05;
/** A card of a moment may take several times as long without being overdue. */
const GRACE_SECONDS = 10;

/** The swarm as the forecast takes it: whatever waits for a person is given what it needs at once. */
export function situationOf(
  records: SwarmRecords,
  live: SwarmGraph["live"],
  unborn: Set<string>,
  services: Services,
): Situation {
  const { phases, dependencies } = records;
  // Nothing in a simulation would ever end a rehearsal or a final check.
  const swarm = { ...records.swarm, rehearsal: null, finalCheck: null };
  const running = new Set(live.map(({ cardId }) => cardId));
  const cards = records.cards.map((card): ScheduledCard => {
    const waits = card.status === "draft" && swarm.status !== "draft";
    const status = hasEnded(card.status) || waits ? card.status : running.has(card.id) ? "running" : "queued";
    const notBefore = card.notBefore && Math.max(0, card.notBefore - services.clock.now()) / 1000;
    return { ...plain(card, secondsLeft(card, services)), status, notBefore };
  });
  const open = new Set(cards.flatMap(({ id, status }) => (status === "running" ? id : [])));
  return {
    graph: { swarm, phases, cards, dependencies, unborn, live: live.filter(({ cardId }) => open.has(cardId)) },
    capacity: { ...services.dispatcher.capacity, reviews: null },
  };
}

/** Children in a sequence are left out, since their order was asked for, and so are members, which nobody delegated. */
export function wavesIn({ cards, dependencies }: SwarmRecords, { store, clock }: Services): Waves[] {
  const childrenOf = groupBy(
    cards.filter(({ sequence, role }) => sequence === null && role === null),
    ({ parentId }) => parentId,
  );
  const timed = (card: Card) =>
    plain(card, hasEnded(card.status) ? secondsIn(store.runs.ofCard(card.id), clock.now()) : card.expected);
  return cards.flatMap((parent) => {
    const children = childrenOf.get(parent.id);
    if (!children) return [];
    const ids = new Set(children.map(({ id }) => id));
    return {
      parent,
      waves: wavesOf(children).map((wave) => wave.map(timed)),
      dependencies: dependencies.filter(({ cardId }) => ids.has(cardId)),
    };
  });
}

/** Its checks and reviews are part of its duration, so it is one run of its own profile. */
function plain(card: Card, expected: number): ScheduledCard {
  return {
    ...lean(card),
    profile: fansOut(card) ? null : card.profile,
    step: "work",
    review: null,
    notBefore: null,
    expected,
  };
}

function secondsLeft(card: Card, services: Services): number {
  const { status, step, expected } = card;
  if (status === "review") return 0;
  if (status !== "running" && status !== "blocked" && step === "work") return Math.max(expected, LEAST_SECONDS);
  return timeLeftOf(expected, secondsSpent(card, services));
}

export function isOverdue(card: Card, services: Services): boolean {
  return (
    card.status === "running" && !fansOut(card) && secondsSpent(card, services) > 2 * card.expected + GRACE_SECONDS
  );
}

/** In its present attempt. */
function secondsSpent({ id }: Card, { store, clock }: Services): number {
  const runs = store.runs.ofCard(id);
  const since = runs.findLastIndex(({ outcome }) => outcome === "failed" || outcome === "changes_requested") + 1;
  return secondsIn(runs.slice(since), clock.now());
}

export function timeLeftOf(expected: number, spent: number): number {
  return Math.max(expected - spent, expected * LEAST_LEFT);
}
