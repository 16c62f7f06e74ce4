import { type HoldupCause, queueName, WHOLE_SWARM } from "../../board/ledger";
import { groupBy, sum } from "../../board/lists";
import { workerOf } from "../../board/steps";
import type { Wait, WaitCause } from "../../contract/reports";
import type { PastCard, PastEvent, PastRun, SwarmHistory } from "./history";
import { Cover, coversOf, type Interval } from "./intervals";
import { OwnedFiles } from "./owned-files";
import { waitingTime } from "./run-time";
import { holdsOnCards, holdsOnEnd, type Layer } from "./swarm-waits";

const BY_STATUS: Record<string, WaitCause | undefined> = {
  draft: "person",
  blocked: "person",
  failed: "person",
  cancelled: "person",
  review: "review",
  // A done card goes on only when a person, having looked at it, reopens or drops it.
  done: "review",
};
const PAUSES: Partial<Record<PastEvent["type"], WaitCause>> = {
  "card.attempt_failed": "retry",
  "card.deferred": "deferred",
};

/** Says what a card was waiting for, when order allowed it to go on and it had no run. */
export class Waits {
  private readonly ofSwarm: Layer[];
  /** When each cancelled run was at last gone. */
  private readonly stops: number[];
  private readonly holdups = new Map<string, Map<HoldupCause, Cover>>();
  private readonly openings = new Map<string, Layer[]>();
  private readonly owned: OwnedFiles;

  constructor(private readonly history: SwarmHistory) {
    const { events, holdups, phases, runs } = history;
    this.stops = runs.flatMap(({ outcome, end }) => (outcome === "cancelled" ? end : []));
    this.ofSwarm = holdsOnCards(events);
    this.owned = new OwnedFiles([...history.cards.values()]);
    for (const [subject, its] of groupBy(holdups, ({ subject }) => subject)) {
      this.holdups.set(subject, coversOf(its.map(({ at, cause }) => ({ at, state: cause }))));
    }
    let gateOpened = 0;
    for (const { id, approvedAt, openedAt } of phases) {
      // A phase with no barrier is held by the gate of the one before it too.
      gateOpened = Math.max(gateOpened, approvedAt ?? 0);
      this.openings.set(id, [
        ["gate", new Cover([{ start: 0, end: gateOpened }])],
        ["stopping", new Cover([{ start: 0, end: this.lastStopBy(openedAt ?? 0) }])],
      ]);
    }
  }

  /** Where several things held it at once, the time goes to the one that a free worker would have helped least. */
  of(card: PastCard, gap: Interval): Wait[] {
    if (gap.end <= gap.start) return [];
    const own = this.holdups.get(card.id) ?? [];
    const opening = this.openings.get(card.phaseId) ?? [];
    const { waits, rest } = shareOut(gap, [
      ...statusesOf(card),
      ...this.ofSwarm,
      ...opening,
      ...pausesOf(card),
      ...this.absences(),
      ...own,
      ["owns", this.owned.takenFrom(card)],
    ]);
    const queue = [...this.queueOf(card, gap)].map(([cause, cover]) => ({ cause, ms: cover.shares(rest) }));
    // What is left is the moment between one write and the next.
    queue.push({ cause: "dispatcher", ms: rest.length - sum(queue, ({ ms }) => ms) });
    return totalled([...waits, ...queue.map(({ cause, ms }) => ({ cause, seconds: ms / 1000 }))]);
  }

  /** What a swarm waited for between the end of its last card and its own. */
  atEnd(gap: Interval): Wait[] {
    const stopping: Layer = ["stopping", new Cover([{ start: 0, end: this.lastStopBy(gap.end) }])];
    const { waits, rest } = shareOut(gap, [stopping, ...this.absences(), ...holdsOnEnd(this.history.events)]);
    return totalled([...waits, { cause: "dispatcher", seconds: rest.length / 1000 }]);
  }

  private absences(): Layer[] {
    return [...(this.holdups.get(WHOLE_SWARM) ?? [])];
  }

  private lastStopBy(time: number): number {
    return this.stops.reduce((last, at) => (at <= time ? Math.max(last, at) : last), 0);
  }

  private queueOf(card: PastCard, gap: Interval): Map<HoldupCause, Cover> {
    const phaseId = this.history.swarm.loose ? null : card.phaseId;
    const next = card.runs.find(({ start }) => start >= gap.end);
    const queue = this.holdups.get(queueName(phaseId, next ? next.profile : workerOf(card)));
    // A run that only checks or merges has its card's profile, but waits among the cards that have none.
    const needsNobody = card.events.some(
      ({ type, at }) => type === "card.approved" && at >= gap.start && at <= gap.end,
    );
    return (needsNobody ? this.holdups.get(queueName(phaseId, null)) : queue) ?? new Map();
  }
}

export function waitsWithin(run: PastRun, part: Interval): Wait[] {
  const within = new Cover([part]);
  return totalled([...waitingTime(run)].map(([cause, cover]) => ({ cause, seconds: cover.shares(within) / 1000 })));
}

/** One for each cause that took any time, longest first. */
export function totalled(waits: Wait[]): Wait[] {
  return [...groupBy(waits, ({ cause }) => cause)]
    .map(([cause, its]) => ({ cause, seconds: Math.round(sum(its, ({ seconds }) => seconds) * 1000) / 1000 }))
    .filter(({ seconds }) => seconds > 0)
    .sort((a, b) => b.seconds - a.seconds);
}

/** Each moment of the gap goes to the first layer that covers it. */
function shareOut(gap: Interval, layers: Layer[]): { waits: Wait[]; rest: Cover } {
  const waits: Wait[] = [];
  let rest = new Cover([gap]);
  for (const [cause, cover] of layers) {
    waits.push({ cause, seconds: cover.shares(rest) / 1000 });
    rest = rest.without(cover);
  }
  return { waits, rest };
}

function statusesOf(card: PastCard): Layer[] {
  const changes = changesOf(card).map(({ at, data }) => ({ at, state: BY_STATUS[String(data.status)] ?? null }));
  return [...coversOf(changes)];
}

/** A pause ends by the clock, or sooner if the card is cancelled. */
function pausesOf(card: PastCard): Layer[] {
  const changes = changesOf(card).filter(({ type }) => type !== "card.reordered" && type !== "card.funded");
  return changes.flatMap(({ type, at, data: { until } }, index): Layer[] => {
    const cause = PAUSES[type];
    if (!cause || typeof until !== "number") return [];
    return [[cause, new Cover([{ start: at, end: Math.min(until, changes[index + 1]?.at ?? until) }])]];
  });
}

function changesOf({ events }: PastCard): PastEvent[] {
  return events.filter(({ data }) => "status" in data);
}
