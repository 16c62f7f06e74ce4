import type { Card } from "../../board/card";
import type { Policy } from "../../board/profile";
import { messageOf } from "../../board/refusal";
import type { Rehearsed } from "../../board/rehearsal";
import { sandboxOf } from "../../board/sandbox";
import {
  endFinalCheck,
  endRebuild,
  endRehearsal,
  type Repository,
  type Swarm,
  waiveRehearsal,
} from "../../board/swarm";
import { rehearsalItems } from "../../plan/rehearsal";
import type { ScheduledSwarm } from "../../scheduler/facts";
import type { StandingCheck } from "../../store/checks";
import { found } from "../../store/found";
import type { Work } from "../../store/group-commit";
import { pause } from "../../system/clock";
import type { Signal } from "../../system/signal";
import type { RunServices } from "../run-services";
import { checkBranch, checkCommit, recordFindings } from "./final-check";
import { rebuildBranch } from "./rebuild";
import { rehearse } from "./rehearse";
import type { CheckServices } from "./stand-in";

interface Options extends CheckServices, Pick<RunServices, "headroom" | "whyNoSandbox"> {
  changed: Signal;
  commit(work: Work<void>): Promise<void>;
}

const RECORD_AGAIN_MS = 1000;

/** Sees through the work that is a whole swarm's: its rehearsal, the rebuilding of its branch after a drop, and the final check. */
export class SwarmChecks {
  private readonly live = new Map<string, { task: string; stop: AbortController }>();
  private readonly ending = new Set<Promise<void>>();
  private readonly peaks = new Map<string, number>();

  constructor(private readonly options: Options) {}

  /** Starts or stops whatever the swarm's record now calls for. That record is all there is, so a restart begins again. */
  follow(scheduled: ScheduledSwarm): void {
    const { id } = scheduled;
    if (!kindOfTask(scheduled) && !this.live.has(id)) return;
    const swarm = this.options.store.swarms.get(id);
    const task = taskOf(swarm);
    if (this.live.get(id)?.task === task) return;
    this.live.get(id)?.stop.abort();
    this.live.delete(id);
    if (!task || !swarm.repository) return;
    const live = { task, stop: new AbortController() };
    this.live.set(id, live);
    const ending = this.carryOut(swarm, swarm.repository, live.stop.signal).finally(() => {
      this.ending.delete(ending);
      if (this.live.get(id) === live) this.live.delete(id);
    });
    this.ending.add(ending);
  }

  async close(): Promise<void> {
    for (const { stop } of this.live.values()) stop.abort();
    await Promise.all(this.ending);
  }

  noteMemory(bytesByRun: Record<string, number>): void {
    for (const [id, peak] of this.peaks) this.peaks.set(id, Math.max(peak, bytesByRun[id] ?? 0));
  }

  /** The swarm need not be stored. */
  async rehearse(swarm: Swarm, cards: Card[], policy: Policy, signal: AbortSignal): Promise<Rehearsed[]> {
    const { repository } = swarm;
    if (!repository) return [];
    const items = rehearsalItems(swarm, cards, policy);
    const services = { ...this.options, signal, weigh: this.weigh.bind(this) };
    const results = await rehearse(items, { swarm, repository, policy }, services);
    for (const [index, { peakBytes }] of results.entries())
      for (const { profile } of items[index]?.users ?? []) this.options.headroom.expect(profile, swarm, peakBytes);
    return results;
  }

  checkCommit(check: StandingCheck, commit: string, repository: Repository, signal: AbortSignal) {
    return checkCommit(check, commit, repository, { ...this.options, signal });
  }

  private async carryOut(swarm: Swarm, repository: Repository, signal: AbortSignal): Promise<void> {
    const { store, clock, commit } = this.options;
    const conclude = await this.attempt(swarm, repository, signal).catch((error) => giveUp(swarm, error));
    const ifWanted: Work<void> = (tx) => {
      if (!signal.aborted && taskOf(store.swarms.get(swarm.id)) === taskOf(swarm)) conclude(tx);
    };
    while (!signal.aborted) {
      const [saved] = await Promise.allSettled([commit(ifWanted)]);
      if (saved.status === "fulfilled") return;
      await pause(clock, RECORD_AGAIN_MS, signal).catch(() => {});
    }
  }

  private attempt(swarm: Swarm, repository: Repository, signal: AbortSignal): Promise<Work<void>> {
    const kind = kindOfTask(swarm);
    if (kind === "rebuilding") return rebuildBranch(swarm, repository, { ...this.options, signal });
    return kind === "rehearsal" ? this.tryBase(swarm, signal) : this.tryBranch(swarm, repository, signal);
  }

  private async tryBase(swarm: Swarm, signal: AbortSignal): Promise<Work<void>> {
    const { store, confinement, whyNoSandbox } = this.options;
    const [cards, policy] = [
      store.cards.ofSwarm(swarm.id),
      found(store.policies.get(swarm.policyId), "policy of", swarm.id),
    ];
    const user = rehearsalItems(swarm, cards, policy)[0]?.users[0];
    // Its cards are blocked at once, and say how to get one.
    if (user && sandboxOf(confinement.applyTo(user.profile, user.card, swarm, policy)) && (await whyNoSandbox()))
      return (tx) => tx.changeSwarm(waiveRehearsal(store.swarms.get(swarm.id)));
    const results = await this.rehearse(swarm, cards, policy, signal);
    return (tx) => tx.changeSwarm(endRehearsal(store.swarms.get(swarm.id), results));
  }

  private async tryBranch(swarm: Swarm, repository: Repository, signal: AbortSignal): Promise<Work<void>> {
    const findings = await checkBranch(swarm, repository, { ...this.options, signal });
    const broken = findings.flatMap(({ check, report }) => (report?.error ? check.command : []));
    return (tx) => {
      recordFindings(tx, findings);
      tx.changeSwarm(endFinalCheck(tx.store.swarms.get(swarm.id), broken));
    };
  }

  private async weigh<Result>(id: string, work: () => Promise<Result>): Promise<[Result, number]> {
    this.peaks.set(id, 0);
    try {
      return [await work(), this.peaks.get(id) ?? 0];
    } finally {
      this.peaks.delete(id);
    }
  }
}

function kindOfTask({ status, rebuilding, rehearsal, finalCheck }: ScheduledSwarm) {
  if (rebuilding) return "rebuilding";
  if (status === "cancelled") return undefined;
  if (rehearsal?.status === "running") return status === "paused" ? undefined : "rehearsal";
  return finalCheck === "running" ? "final check" : undefined;
}

/** What is to be done for it, if anything. An edit of its terms makes that another task. */
function taskOf(swarm: Swarm): string | undefined {
  const { shelvedAt, setup, copy, check, holdout, sandbox } = swarm;
  const kind = shelvedAt === null ? kindOfTask(swarm) : undefined;
  return kind && JSON.stringify([kind, setup, copy, check, holdout, sandbox]);
}

function giveUp(swarm: Swarm, error: unknown): Work<void> {
  const kind = kindOfTask(swarm);
  return (tx) => {
    const now = tx.store.swarms.get(swarm.id);
    const warned = { ...now, warnings: [...now.warnings, `The ${kind} could not be finished. ${messageOf(error)}`] };
    if (kind === "rebuilding") tx.changeSwarm(endRebuild(warned));
    else tx.changeSwarm(kind === "rehearsal" ? waiveRehearsal(warned) : endFinalCheck(warned, []));
  };
}
