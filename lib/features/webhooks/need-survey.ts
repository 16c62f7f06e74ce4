import { type Event, OWNER } from "../../board/event";
import { groupBy } from "../../board/lists";
import { isGated } from "../../board/phase";
import type { Swarm } from "../../board/swarm";
import type { NeedWatch, Notice } from "../../board/webhook";
import type { Need } from "../../contract/need";
import type { Services } from "../../operations/call";
import { listNeeds } from "../../operations/needs";
import { duePhase } from "../../scheduler/progress";
import type { Transaction } from "../../store/transaction";
import { isOfConcern, needsNotice } from "./notices";

/** Half the time for which an agent waits on a permission, so that a person hears before it gives up. */
export const QUIET_MS = 5 * 60_000;

/**
 * Works out which of the swarms' needs are news. A swarm's first is announced at once, and later ones are gathered
 * until the quiet time is over or the swarm settles: fifty cards that ask together make two messages, not fifty.
 * It reads the scheduler, which is whole only between commits, so it keeps its changes until `save`.
 */
export class NeedSurvey {
  /** By swarm. Null is a watch that has ended. */
  private readonly changes = new Map<string, NeedWatch | null>();

  constructor(
    private readonly services: Services,
    private readonly now: number,
  ) {}

  hear({ type, swarmId, cardId, data }: Event): void {
    const { swarms, cards } = this.services.dispatcher.scheduler.graph;
    if (type === "profile.rested") {
      for (const [id, { swarm }] of swarms) {
        if (swarm.status === "running" || swarm.status === "needs_you") this.stir(id, `profile ${data.name}`);
      }
    }
    if (swarmId === null) return;
    if (type === "card.blocked" || type === "card.in_review") this.stir(swarmId, `card ${cardId}`);
    else if (type === "card.done" || type === "card.flagged") {
      // A flag becomes a need when its card is done, which may be before it is raised or after.
      const node = cardId === null ? undefined : cards.get(cardId);
      if (node?.swarm.flagged.has(node)) this.stir(swarmId);
    } else if (type === "card.accepted" && this.find(swarmId)) this.stir(swarmId, `flag ${cardId}`);
    else if (type === "swarm.rehearsed" && data.status === "held") this.stir(swarmId, "rehearsal");
    else if (type === "swarm.pull_request" && data.held) this.stir(swarmId, "pull_request");
    else if (type === "swarm.funded") this.stir(swarmId, "budget");
    else if (type === "phase.opened") {
      const node = swarms.get(swarmId);
      const due = node && duePhase(node);
      if (due && isGated(due.phase)) this.stir(swarmId);
    } else if (type === "swarm.settled" && data.status === "needs_you") {
      this.changes.set(swarmId, { ...this.watchOf(swarmId), lookAt: this.now });
    } else if ((type === "swarm.settled" || type === "swarm.cancelled") && this.find(swarmId)) {
      this.changes.set(swarmId, null);
    }
  }

  /** A notice for each swarm whose turn it is, and that has a need not yet announced. */
  async look(): Promise<Notice[]> {
    const { store } = this.services;
    const ids = new Set([...store.needWatches.awaited().map(({ swarmId }) => swarmId), ...this.changes.keys()]);
    const due = [...ids].map((id) => this.watchOf(id)).filter(({ lookAt }) => lookAt !== null && lookAt <= this.now);
    if (due.length === 0) return [];

    const bySwarm = await this.needsBySwarm();
    const notices = new Map<string, Notice>();
    for (const watch of due) {
      const swarm = store.swarms.get(watch.swarmId);
      const needs = (bySwarm.get(swarm.id) ?? []).filter((need) => isOfConcern(swarm) && callsForPerson(need, swarm));
      const told = new Set(watch.told);
      const [first, ...more] = needs.filter((need) => !told.has(keyOf(need)));
      const quietUntil = needs.length > 0 ? this.now + QUIET_MS : watch.quietUntil;
      this.changes.set(swarm.id, { ...watch, told: needs.map(keyOf), quietUntil, lookAt: null });
      if (!first) continue;
      // A resting profile stops every loose card that has it, and counts as one need.
      const subject = swarm.loose && first.kind === "profile" ? `${swarm.board} ${keyOf(first)}` : swarm.id;
      if (!notices.has(subject)) notices.set(subject, needsNotice(swarm, first, more.length, store));
    }
    return [...notices.values()];
  }

  hasChanges(): boolean {
    return this.changes.size > 0;
  }

  save(tx: Transaction): void {
    for (const [swarmId, watch] of this.changes) {
      if (watch) tx.write.needWatches.save(watch);
      else tx.write.needWatches.remove(swarmId);
    }
  }

  /** The swarm may have a new need. One with this key is new even if it was announced before. */
  private stir(swarmId: string, key?: string): void {
    const watch = this.watchOf(swarmId);
    const lookAt = watch.lookAt ?? Math.max(this.now, watch.quietUntil);
    this.changes.set(swarmId, { ...watch, told: watch.told.filter((each) => each !== key), lookAt });
  }

  private watchOf(swarmId: string): NeedWatch {
    return this.find(swarmId) ?? { swarmId, told: [], quietUntil: 0, lookAt: null };
  }

  private find(swarmId: string): NeedWatch | null | undefined {
    return this.changes.has(swarmId) ? this.changes.get(swarmId) : this.services.store.needWatches.find(swarmId);
  }

  private async needsBySwarm(): Promise<Map<string, Need[]>> {
    const call = { ...this.services, actor: OWNER, signal: new AbortController().signal };
    return groupBy((await listNeeds({}, call)).needs, ({ swarm }) => swarm.id);
  }
}

/** A failure is announced when its swarm settles. A draft is announced only when nothing else can move. */
function callsForPerson({ kind }: Need, { status }: Swarm): boolean {
  return kind !== "failure" && (kind !== "draft" || status === "needs_you");
}

function keyOf({ kind, cardId, phaseId, title }: Need): string {
  if (cardId) return `${kind === "flag" ? "flag" : "card"} ${cardId}`;
  return phaseId ? `gate ${phaseId}` : kind === "profile" ? `profile ${title}` : kind;
}
