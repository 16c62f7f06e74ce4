import { type Holdup, type HoldupCause, queueName, WHOLE_SWARM } from "../board/ledger";
import type { CardNode } from "../scheduler/nodes";
import type { Scheduler } from "../scheduler/scheduler";
import type { FullLimit } from "../scheduler/slots";

type Standing = Omit<Holdup, "at">;

const LIMITS: Record<FullLimit["scope"], HoldupCause> = {
  sequence: "stopping",
  phase: "phase_limit",
  swarm: "swarm_limit",
  profile: "profile_limit",
  server: "server_limit",
};

/**
 * Notices when the reason that due cards wait has changed. It looks at the head of each queue, and not at each card, so
 * ten thousand cards behind one limit cost two records: one when it fills, and one when the last of them starts.
 */
export class HoldupLog {
  private queues = new Map<string, Standing>();
  private readonly cards = new Map<string, Standing>();
  private scheduler?: Scheduler;
  /** Subjects whose last record may not be how they stand. */
  private readonly doubted = new Map<string, Standing>();
  private readonly absences: Holdup[] = [];
  /** What was last given out, and may yet be rolled back. */
  private unsaved: Holdup[] = [];

  /** Call it when the scheduler has no step left to take. */
  changes(scheduler: Scheduler, at: number): Holdup[] {
    const changes = [...this.changesOfQueues(scheduler), ...this.changesOfCards(scheduler)];
    for (const { subject } of changes) this.doubted.delete(subject);
    for (const [subject, last] of this.doubted) {
      changes.push(this.queues.get(subject) ?? this.cards.get(subject) ?? { ...last, cause: null });
    }
    this.doubted.clear();
    this.scheduler = scheduler;
    this.unsaved = [...this.absences.splice(0), ...changes.map((change) => ({ ...change, at }))];
    return this.unsaved;
  }

  saved(): void {
    this.unsaved = [];
  }

  /** The last changes were not stored after all. */
  forget(): void {
    for (const record of this.unsaved.splice(0)) {
      if (record.subject === WHOLE_SWARM) this.absences.push(record);
      else this.doubted.set(record.subject, record);
    }
  }

  /** Takes over an earlier server's records of a swarm, whose last ones nobody has ended. */
  inherit(records: Holdup[]): void {
    for (const [subject, { swarmId, cause }] of new Map(records.map(bySubject))) {
      if (cause) this.doubted.set(subject, { swarmId, subject, cause });
    }
  }

  /** No server was starting the swarm's cards in this time. An empty one says that a server still was. */
  noteAbsence(swarmId: string, from: number, to: number): void {
    const record = { swarmId, subject: WHOLE_SWARM };
    if (from < to) this.absences.push({ ...record, cause: "off", at: from });
    this.absences.push({ ...record, cause: null, at: to });
  }

  private *changesOfQueues(scheduler: Scheduler): Generator<Standing> {
    const before = this.queues;
    this.queues = new Map(
      scheduler
        .heads()
        .map((node) => standingOfQueue(node, scheduler))
        .map(bySubject),
    );
    for (const [subject, now] of this.queues) if (before.get(subject)?.cause !== now.cause) yield now;
    for (const [subject, last] of before) if (!this.queues.has(subject)) yield { ...last, cause: null };
  }

  private *changesOfCards(scheduler: Scheduler): Generator<Standing> {
    // A scheduler that was built afresh does not know which cards it has let go of.
    const rebuilt = scheduler === this.scheduler ? [] : this.cards.keys();
    for (const subject of new Set([...rebuilt, ...scheduler.heldAnew])) {
      const node = scheduler.graph.cards.get(subject);
      const last = this.cards.get(subject);
      const cause = node ? holdOn(node) : null;
      const swarmId = node?.card.swarmId ?? last?.swarmId;
      if (!swarmId || cause === (last?.cause ?? null)) continue;
      if (cause) this.cards.set(subject, { swarmId, subject, cause });
      else this.cards.delete(subject);
      yield { swarmId, subject, cause };
    }
    scheduler.heldAnew.clear();
  }
}

function standingOfQueue(node: CardNode, scheduler: Scheduler): Standing {
  const { loose, id } = node.swarm.swarm;
  return {
    swarmId: loose ? null : id,
    subject: queueName(loose ? null : node.card.phaseId, node.card.profile),
    cause: causeFor(node, scheduler),
  };
}

function causeFor(node: CardNode, { slots, liveState }: Scheduler): HoldupCause {
  const full = slots.fullLimit(node);
  if (full) return LIMITS[full.scope];
  if (liveState.awaitsClaim(node)) return "claim";
  return liveState.awaitsMachine?.(node) ? "machine" : (liveState.shortageFor?.(node)?.of ?? "dispatcher");
}

/** A live run keeps its own account of its waits. */
function holdOn({ hold, resting, live }: CardNode): HoldupCause | null {
  if (live) return null;
  if (resting) return "profile_rest";
  return hold ? (hold.kind === "reviews" ? "review_limit" : "owns") : null;
}

function bySubject(standing: Standing): [string, Standing] {
  return [standing.subject, standing];
}
