import { join } from "node:path";
import type { Card } from "../board/card";
import { mayWrite } from "../board/delegation";
import { asWorked } from "../board/fan-out";
import { findProfile, override, type Policy, type Profile, profileFor } from "../board/profile";
import { type SandboxSetting, sandboxOf } from "../board/sandbox";
import type { Swarm } from "../board/swarm";
import type { LiveConfig } from "../config/live-config";
import type { Store } from "../store/store";

/** Decides which runs are confined. The nearest setting wins, and with none it is every run of a swarm in which an agent can write, or that holds files out. */
export class Confinement {
  /** By swarm. Once an agent may have written, that stays so. */
  private readonly hasWriters = new Map<string, boolean>();

  constructor(
    private readonly store: Store,
    private readonly config: LiveConfig,
  ) {}

  /** The profile as a run of this card gets it. */
  applyTo(profile: Profile, card: Card, swarm: Swarm, policy: Policy): Profile {
    const hasWriters = mayWrite(profile, policy) || (this.hasWriters.get(swarm.id) ?? this.findWriters(swarm, policy));
    this.hasWriters.set(swarm.id, hasWriters);
    // The config's own setting is live, as its limits are, so that mending it and retrying is enough.
    const usual = override(
      override(profile, "built-in", { sandbox: hasWriters || swarm.holdout.length > 0 || null }),
      "defaults",
      {
        sandbox: this.config.current.sandbox,
      },
    );
    const planned = override(profile.sandbox === undefined ? usual : profile, "plan", { sandbox: swarm.sandbox });
    const settled = this.hideHoldouts(override(planned, "card", { sandbox: this.settingOf(card) }), swarm);
    const isFree = settled.sandbox && settled.kind === "acp" && settled.sources.permissions === "built-in";
    return isFree ? { ...settled, permissions: "all" } : settled;
  }

  forget(swarmId: string): void {
    this.hasWriters.delete(swarmId);
  }

  /** A child is held to its parent's terms, or delegating would be a way around them. */
  private settingOf({ sandbox, parentId }: Card): SandboxSetting | null {
    return sandbox ?? (parentId === null ? null : this.settingOf(this.store.cards.get(parentId)));
  }

  /** A project's are hidden from every swarm, or one that works elsewhere could fetch them. */
  private hideHoldouts(profile: Profile, { holdout, dir }: Swarm): Profile {
    const terms = sandboxOf(profile);
    if (!terms) return profile;
    const projects = this.store.trustedProjects.all();
    const ofProjects = projects.flatMap(
      ({ root, settings }) => settings.holdout?.map((path) => join(root, path)) ?? [],
    );
    const hide = [...new Set([...holdout.map((path) => join(dir ?? "", path)), ...ofProjects])];
    return hide.length > 0 ? { ...profile, sandbox: { ...terms, hide } } : profile;
  }

  private findWriters({ id }: Swarm, policy: Policy): boolean {
    return this.store.cards
      .samplesOf(id)
      .flatMap(asWorked)
      .flatMap((card) => [
        profileFor(card, policy),
        typeof card.review === "string" && findProfile(policy, card.review),
      ])
      .some((profile) => profile && mayWrite(profile, policy));
  }
}
