import type { Capacity } from "../config/policy";
import type { ScheduledRun } from "./facts";
import { busySequence, type CardNode } from "./nodes";

export interface FullLimit {
  scope: "sequence" | "phase" | "swarm" | "profile" | "server";
  limit: number;
}

/** Counts live runs against the worker limits. A run that is waiting for its children counts against none. */
export class Slots {
  busy = 0;
  private readonly byProfile = new Map<string | null, number>();
  private served = 0;

  constructor(public capacity: Capacity) {}

  setRun(node: CardNode, run: ScheduledRun | null, awaits: CardNode[] | null): void {
    const { home, phase, swarm } = node;
    const live = run !== null;
    if (run) node.runsAs = run.profile;
    const runs = Number(live) - Number(node.live);
    const slots = Number(live && !awaits) - Number(node.live && !node.awaits);
    node.live = live;
    node.awaits = awaits;
    for (const holder of phase === home ? [home, swarm] : [phase, home, swarm]) {
      holder.live += runs;
      holder.busy += slots;
    }
    for (let above: CardNode | undefined = node; above; above = above.parent) above.liveWithin += runs;
    this.busy += slots;
    swarm.share.busy += slots;
    this.byProfile.set(node.runsAs, this.busyFor(node.runsAs) + slots);
    if (slots > 0) swarm.share.lastServed = ++this.served;
  }

  busyFor(profile: string | null): number {
    return this.byProfile.get(profile) ?? 0;
  }

  hasRoom(): boolean {
    return this.busy < this.capacity.workers;
  }

  /** The narrowest limit that has no room for this card, if any. */
  fullLimit(node: CardNode): FullLimit | undefined {
    const { card, home, swarm } = node;
    if (busySequence(node)) return { scope: "sequence", limit: 1 };
    const phaseLimit = home.phase.workers;
    if (phaseLimit !== null && home.busy >= phaseLimit) return { scope: "phase", limit: phaseLimit };
    const swarmLimit = swarm.swarm.workers;
    if (swarmLimit !== null && swarm.busy >= swarmLimit) return { scope: "swarm", limit: swarmLimit };
    const profileLimit = card.profile === null ? undefined : this.capacity.profiles.get(card.profile);
    if (profileLimit && this.busyFor(card.profile) >= profileLimit) return { scope: "profile", limit: profileLimit };
    return this.hasRoom() ? undefined : { scope: "server", limit: this.capacity.workers };
  }
}
