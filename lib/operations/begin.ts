import { type Card, hasEnded } from "../board/card";
import { delegatesOf } from "../board/delegation";
import { canWrite, isAgent, type Policy, profileFor } from "../board/profile";
import { badInput, Refusal } from "../board/refusal";
import { type Swarm, startSwarm } from "../board/swarm";
import { closest, list } from "../board/words";
import { finalCards } from "../plan/final-cards";
import { findParallelPair } from "../plan/parallel";
import type { SwarmRecords } from "../plan/records";
import type { Transaction } from "../store/transaction";
import { findRepository, liesInRepository, warnOfUncommitted } from "../workspaces/git/repository";
import type { Services } from "./call";

/** Starts a swarm, which freezes its policy. */
export function beginSwarm(tx: Transaction, records: SwarmRecords, policy: Policy, services: Services): void {
  const missing = policy.profiles.some(({ queue }) => queue) && services.dispatcher.fleet.missingSdk();
  if (missing && queuedIn(records.cards, policy).length > 0) throw new Refusal("bad_input", missing);
  tx.changeSwarm(startSwarm(prospectOf(records, policy, services), tx.store.policies.freeze(policy), tx.now));
}

/** The swarm as it would start: with its workspace settled, and with what is worth a warning. */
export function prospectOf(records: SwarmRecords, policy: Policy, { env }: Services): Swarm {
  const { swarm: draft, cards } = records;
  const open = cards.filter(({ status }) => !hasEnded(status));
  const writers = open.filter((card) => card.profile !== null && mayWrite(card, policy));
  const swarm = settleWorkspace(draft, writers.length > 0, env);
  const warnings = [
    ...swarm.warnings,
    ...(swarm.repository && swarm.base === null ? warnOfUncommitted(swarm.repository, swarm.copy, env) : []),
    ...(swarm.workspace === "dir" ? warnOfTrampling(records, writers) : []),
    ...(swarm.workspace === "dir" ? warnOfOtherMachines(swarm, queuedIn(open, policy)) : []),
    ...warnOfMisspeltChecks(open, policy),
    ...warnOfIdleKeys(swarm, open, policy),
    ...(swarm.topology === "hybrid" ? warnOfLooseEnds(records) : []),
  ];
  return { ...swarm, warnings };
}

function settleWorkspace(swarm: Swarm, hasWriters: boolean, env: NodeJS.ProcessEnv): Swarm {
  const { dir, workspace } = swarm;
  if (dir === null || workspace === "dir" || workspace === "scratch") return swarm;
  if (workspace === null && !(hasWriters && liesInRepository(dir))) return { ...swarm, workspace: "dir" };
  const found = findRepository(dir, swarm.base, env);
  if ("root" in found) return { ...swarm, workspace: "worktree", repository: found };
  if (workspace === "worktree") throw badInput([found]);
  return {
    ...swarm,
    workspace: "dir",
    warnings: [...swarm.warnings, `Its agents write straight into the directory. ${found.message}`],
  };
}

/** Itself, or through a child. */
function mayWrite(card: Card, policy: Policy): boolean {
  const profile = profileFor(card, policy);
  if (!profile) return false;
  const delegates = delegatesOf(profile, policy.profiles);
  return canWrite(profile) || (profile.tools.includes("delegate") && delegates.some(canWrite));
}

function warnOfTrampling(records: SwarmRecords, writers: Card[]): string[] {
  const { swarm } = records;
  if (writers.length < 2 || swarm.workers === 1 || writers.every(({ owns }) => owns !== null)) return [];
  const pair = findParallelPair(records, new Set(writers.map(({ id }) => id)));
  if (!pair) return [];
  const advice = 'Give each "owns", put them in order, or use "workspace: worktree".';
  return [`${pair.join(" and ")} may write in ${swarm.dir} at the same time. ${advice}`];
}

/** The keys of the cards that go to other machines. */
function queuedIn(cards: Card[], policy: Policy): string[] {
  const names = new Set(policy.profiles.flatMap(({ name, queue }) => (queue ? name : [])));
  return cards.flatMap(({ key, profile, status }) => (profile && names.has(profile) && !hasEnded(status) ? key : []));
}

function warnOfOtherMachines({ dir }: Swarm, keys: string[]): string[] {
  if (keys.length === 0) return [];
  const there = `A machine that has no ${dir} works in an empty directory, and only artifacts come back.`;
  return [`${list(keys)} will run on other machines. ${there} To share the files, use "workspace: worktree".`];
}

/** Peers that agree among themselves can be wrong together. */
function warnOfLooseEnds(records: SwarmRecords): string[] {
  const ends = finalCards(records);
  if (ends.length < 2) return [];
  return [`No final card verifies the whole of this hybrid swarm. Add one that comes after ${list(ends)}.`];
}

function warnOfMisspeltChecks(cards: Card[], { checks }: Policy): string[] {
  const words = new Set(cards.flatMap(({ check }) => (check !== null && /^[\w-]+$/.test(check) ? check : [])));
  return [...words].flatMap((word) => {
    const guess = Object.hasOwn(checks, word) ? undefined : closest(word, Object.keys(checks));
    return guess ? `No check is named "${word}", so it is run as a command. Did you mean "${guess}"?` : [];
  });
}

function* warnOfIdleKeys({ workspace, dir }: Swarm, cards: Card[], policy: Policy): Generator<string> {
  if (workspace === "scratch" && dir !== null) {
    yield 'Each card works in an empty directory of its own, so "dir" has no effect. Remove it, or "workspace: scratch".';
  }
  const budgeted = cards.filter(({ budgetTokens, budgetUsd }) => budgetTokens !== null || budgetUsd !== null);
  const unmetered = budgeted.flatMap((card) => {
    const profile = profileFor(card, policy);
    return profile && !isAgent(profile) && typeof card.review !== "string" ? card.key : [];
  });
  if (unmetered.length > 0) {
    yield `Muster cannot see what a command or an external worker spends, so "budget" has no effect on ${list(unmetered)}.`;
  }
}
