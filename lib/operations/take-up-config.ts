import { isDeepStrictEqual } from "node:util";
import type { Card } from "../board/card";
import { delegatesOf } from "../board/delegation";
import { asWorked } from "../board/fan-out";
import type { PlannedCard } from "../board/plan";
import { findProfile, type Policy, type Profile } from "../board/profile";
import { adoptPolicy, type Swarm } from "../board/swarm";
import { policyWith } from "../config/project/merge";
import type { Transaction } from "../store/transaction";
import type { Services } from "./call";
import { requireNoNewWriter } from "./new-writers";
import { trustedProject } from "./project/lookup";

/*
 * A swarm freezes its policy, so that an edit of the config cannot change work that is under way. But an owner who retries a
 * card, wakes a profile or names a new one means the config as it is now. Each takes up what it needs, and no more.
 */

/** Takes up the profiles and named checks that these cards use. Returns the swarm as it then is. */
export function takeUpMends(tx: Transaction, swarmId: string, cards: Card[], services: Services): Swarm {
  return takeUp(tx, swarmId, services, (frozen, current, swarm) =>
    withEntries(frozen, current, profilesFor(cards, current), [swarm, ...cards]),
  );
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
  requireNoNewWriter(swarm, frozen, mixed, mixed.profiles);
  // A policy's id depends on the order of its entries, and the id is what shows whether the swarm is up to date.
  const adoption = adoptPolicy(swarm, tx.write.policies.save(hasSameEntries(mixed, current) ? current : mixed));
  tx.changeSwarm(adoption);
  return adoption.next;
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

/** The profiles that do or review these cards, and all that those may delegate to. */
export function profilesFor(cards: Card[], policy: Policy): Profile[] {
  const names = new Set(cards.flatMap(asWorked).flatMap(({ profile, review }) => [profile, review]));
  return withDelegates(
    policy.profiles.filter(({ name }) => names.has(name)),
    policy,
  );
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
