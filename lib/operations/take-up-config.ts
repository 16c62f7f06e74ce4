import { isDeepStrictEqual } from "node:util";
import type { Card } from "../board/card";
import { delegatesOf, mayWrite } from "../board/delegation";
import { asWorked } from "../board/fan-out";
import type { PlannedCard } from "../board/plan";
import { findProfile, type Policy, type Profile } from "../board/profile";
import { refuse } from "../board/refusal";
import { adoptPolicy, type Swarm } from "../board/swarm";
import { policyWith } from "../config/project/merge";
import type { Transaction } from "../store/transaction";
import { liesInRepository } from "../workspaces/git/repository";
import type { Services } from "./call";
import { trustedProject } from "./project/lookup";

/*
 * A swarm freezes its policy, so that an edit of the config cannot change work that is under way. But an owner who retries a
 * card, wakes a profile or names a new one means the config as it is now. Each takes up what it needs, and no more.
 */

/** Takes up the profiles and named checks that these cards use. Returns the swarm as it then is. */
export function takeUpMends(tx: Transaction, swarmId: string, cards: Card[], services: Services): Swarm {
  return takeUp(tx, swarmId, services, (frozen, current, swarm) => {
    const names = cards.flatMap(asWorked).flatMap(({ profile, review }) => [profile, review]);
    const profiles = withDelegates(
      current.profiles.filter(({ name }) => names.includes(name)),
      current,
    );
    return withEntries(frozen, current, profiles, [swarm, ...cards]);
  });
}

export function takeUpProfile(tx: Transaction, swarmId: string, name: string, services: Services): Swarm {
  return takeUp(tx, swarmId, services, (frozen, current) =>
    withEntries(
      frozen,
      current,
      current.profiles.filter((profile) => profile.name === name),
      [],
    ),
  );
}

/** Takes up the profiles and named checks that the config has gained, if the card names them. */
export function takeUpAdditions(tx: Transaction, swarmId: string, planned: PlannedCard, services: Services): Swarm {
  return takeUp(tx, swarmId, services, (frozen, current) => {
    const names = [planned.profile, planned.review, planned.bestOf, planned.check].flat();
    const isNew = ({ name }: Profile) => !findProfile(frozen, name);
    const wanted = current.profiles.filter((profile) => names.includes(profile.name ?? "") && isNew(profile));
    const profiles = withDelegates(wanted, current).filter(isNew);
    const checks = Object.keys(current.checks).filter((name) => names.includes(name));
    const mixed = withEntries(
      frozen,
      current,
      profiles,
      checks.map((check) => ({ check })),
    );
    return { ...mixed, checks: { ...mixed.checks, ...frozen.checks }, delegation: frozen.delegation };
  });
}

type Mix = (frozen: Policy, current: Policy, swarm: Swarm) => Policy;

function takeUp(tx: Transaction, swarmId: string, services: Services, mix: Mix): Swarm {
  const swarm = tx.store.swarms.get(swarmId);
  const frozen = tx.store.policies.get(swarm.policyId);
  // A trial keeps its experiment's policy, or it would not be a fair one.
  if (!frozen || tx.actor.role !== "owner" || swarm.createdBy.role === "experiment") return swarm;
  const current = policyWith(services.config.current, trustedProject(swarm, services));
  const mixed = mix(frozen, current, swarm);
  if (isDeepStrictEqual(mixed, frozen)) return swarm;
  requireNoNewWriter(swarm, frozen, mixed);
  // A policy's id depends on the order of its entries, and the id is what shows whether the swarm is up to date.
  const adoption = adoptPolicy(swarm, tx.write.policies.save(hasSameEntries(mixed, current) ? current : mixed));
  tx.changeSwarm(adoption);
  return adoption.next;
}

/** If a swarm works in the user's checkout by default, that is only because none of its agents could write when it started. */
function requireNoNewWriter({ workspace, dir, lineage }: Swarm, frozen: Policy, mixed: Policy): void {
  if (workspace !== "dir" || lineage?.inPlace || dir === null || !liesInRepository(dir)) return;
  const writes = (policy: Policy, name: string | null) => {
    const profile = findProfile(policy, name);
    return profile !== undefined && mayWrite(profile, policy);
  };
  const writer = mixed.profiles.find(({ name }) => writes(mixed, name) && !writes(frozen, name));
  if (!writer) return;
  refuse(
    `The profile "${writer.name}" can now write, and this work runs straight in ${dir}. Start it anew, and each card gets a worktree.`,
  );
}

function withEntries(frozen: Policy, current: Policy, profiles: Profile[], checked: Pick<Card, "check">[]): Policy {
  const checks = new Set([...profiles, ...checked].map(({ check }) => check));
  return {
    profiles: [...new Map([...frozen.profiles, ...profiles].map((profile) => [profile.name, profile])).values()],
    checks: {
      ...frozen.checks,
      ...Object.fromEntries(Object.entries(current.checks).filter(([name]) => checks.has(name))),
    },
    delegation: (profiles.some(mayDelegate) ? current : frozen).delegation,
  };
}

export function withDelegates(profiles: Profile[], policy: Policy): Profile[] {
  const reached = new Set(profiles);
  for (const profile of reached)
    if (mayDelegate(profile)) for (const delegate of delegatesOf(profile, policy.profiles)) reached.add(delegate);
  return [...reached];
}

export function mayDelegate({ tools }: Profile): boolean {
  return tools.includes("delegate");
}

function hasSameEntries(one: Policy, other: Policy): boolean {
  const unordered = (policy: Policy) => ({ ...policy, profiles: new Set(policy.profiles) });
  return isDeepStrictEqual(unordered(one), unordered(other));
}
