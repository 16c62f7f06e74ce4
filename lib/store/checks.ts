import type { Card } from "../board/card";
import { fansOut, isOnSwarmsBranch } from "../board/fan-out";
import { maxBy } from "../board/lists";
import { commandOfCheck, findProfile, OF_ONE_CARD, type Policy, type Profile, profileFor } from "../board/profile";
import type { Run } from "../board/run";
import type { Swarm } from "../board/swarm";
import type { Store } from "./store";

export interface Check {
  command: string;
  /** One run on a commit answers for all the checks that have the same. */
  key: string;
}

/** The checks that a run's work is held to: its card's and, unless that was delegated, the plan's. */
export function checksOf({ cardId, swarmId, profile, policyId }: Run, store: Store): Check[] {
  const plans = store.swarms.checkOf(swarmId);
  const names = [profile.check, plans !== null && isOnSwarmsBranch(store.cards.get(cardId)) ? plans : null];
  const policy = store.policies.get(policyId);
  const commands = new Set(names.flatMap((name) => (name !== null && policy ? commandOfCheck(name, policy) : [])));
  return [...commands].map((command) => checkFor(command, profile, cardId));
}

function checkFor(command: string, { env, queue }: Profile, cardId: string): Check {
  return { command, key: JSON.stringify([command, env, queue, OF_ONE_CARD.test(command) && cardId]) };
}

export function hasPassed(cardId: string, { command }: Check, commit: string, store: Store): boolean {
  return store.verifications
    .ofCard(cardId)
    .some((each) => each.passed && each.by === command && each.commit === commit);
}

export function hasFailedCheck({ id, cardId }: Run, store: Store): boolean {
  const failures = store.verifications.ofCard(cardId).filter(({ runId, passed }) => runId === id && !passed);
  return failures.some(({ kind }) => kind === "check" || kind === "merged");
}

/** Every command that may check one of the swarm's cards. */
export function checkCommandsOf(swarm: Swarm, policy: Policy, store: Store): string[] {
  const uses = store.cards.checkUsesOf(swarm.id);
  const names = [swarm.check, ...uses.map(({ check, profile }) => check ?? findProfile(policy, profile)?.check)];
  return [...new Set(names.flatMap((name) => (name ? commandOfCheck(name, policy) : [])))];
}

/** A check that a swarm's finished work must pass, with the last run of each card that it speaks for. */
export interface StandingCheck extends Check {
  holders: { card: Card; run: Run; profile: Profile }[];
  /** A person has accepted that it is broken. */
  isWaived: boolean;
}

/** Those of the cards whose work is on the swarm's branch. */
export function standingChecksOf(swarmId: string, store: Store): StandingCheck[] {
  const merged = new Set<string | null>();
  const checks = new Map<string, StandingCheck>();
  for (const card of store.cards.ofSwarm(swarmId)) {
    if (fansOut(card) || !(isOnSwarmsBranch(card) || merged.has(card.parentId)) || !store.commits.wasMerged(card.id))
      continue;
    merged.add(card.id);
    const run = store.commits.ofCard(card.id)?.unchecked ? undefined : store.runs.ofCard(card.id).at(-1);
    const policy = run && store.policies.get(run.policyId);
    // A run's own profile is only a record, and may be a reviewer's.
    const profile = policy && profileFor(card, policy);
    if (!run || !profile) continue;
    for (const check of checksOf({ ...run, profile }, store)) {
      const standing = checks.get(check.key) ?? { ...check, holders: [], isWaived: true };
      standing.holders.push({ card, run, profile });
      standing.isWaived &&= card.flags?.some((flag) => flag.check === check.key && flag.accepted) ?? false;
      checks.set(check.key, standing);
    }
  }
  return [...checks.values()];
}

/** Whether it has passed on this commit since the swarm's `setup`, `copy` or `holdout` was last edited. */
export function stands({ command, holders }: StandingCheck, commit: string, store: Store): boolean {
  const edits = store.events.ofType("swarm.edited", holders[0]?.card.swarmId ?? "");
  const since = edits.find(({ data }) => data.checks)?.at ?? 0;
  const findings = holders.flatMap(({ card }) => store.verifications.ofCard(card.id));
  const latest = maxBy(
    findings.filter((each) => each.by === command && each.commit === commit),
    ({ at }) => at,
  );
  return latest?.passed === true && latest.at >= since;
}
