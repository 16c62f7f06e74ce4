import type { Capacity } from "../config/policy";
import type { CardNode } from "./nodes";

export interface FullLimit {
  scope: "phase" | "swarm" | "profile" | "server";
  limit: number;
}

/** Counts live runs against the worker limits. */
export class Slots {
  busy = 0;
  private readonly byProfile = new Map<string | null, number>();
  private served = 0;

  constructor(public capacity: Capacity) {}

  setLive(node: CardNode, live: boolean): void {
    if (node.live === live) return;
    const step = live ? 1 : -1;
    node.live = live;
    this.busy += step;
    this.byProfile.set(node.card.profile, this.busyFor(node.card.profile) + step);
    for (const holder of [node.phase, node.swarm, node.swarm.share]) holder.live += step;
    if (live) node.swarm.share.lastServed = ++this.served;
  }

  busyFor(profile: string | null): number {
    return this.byProfile.get(profile) ?? 0;
  }

  hasRoom(): boolean {
    return this.busy < this.capacity.workers;
  }

  /** The narrowest limit that has no room for this card, if any. */
  fullLimit({ card, phase, swarm }: CardNode): FullLimit | undefined {
    const phaseLimit = phase.phase.mode === "sequential" ? 1 : phase.phase.workers;
    if (phaseLimit !== null && phase.live >= phaseLimit) return { scope: "phase", limit: phaseLimit };
    const swarmLimit = swarm.swarm.workers;
    if (swarmLimit !== null && swarm.live >= swarmLimit) return { scope: "swarm", limit: swarmLimit };
    const profileLimit = card.profile === null ? undefined : this.capacity.profiles.get(card.profile);
    if (profileLimit && this.busyFor(card.profile) >= profileLimit) return { scope: "profile", limit: profileLimit };
    return this.hasRoom() ? undefined : { scope: "server", limit: this.capacity.workers };
  }
}
