import prettyMs from "pretty-ms";
import type { Card } from "../../board/card";
import type { Forecast } from "../../board/forecast";
import { DEFAULTS } from "../../board/limits";
import { sum } from "../../board/lists";
import { isAgent, type Policy, type Profile, profileFor } from "../../board/profile";
import { count } from "../../board/words";
import type { Capacity } from "../../config/policy";
import type { SwarmRecords } from "../../plan/records";
import type { Store } from "../../store/store";

const UNLIMITED = Number.POSITIVE_INFINITY;

/** A card that is left to do, with the profile that would do it. */
export interface Staffed {
  card: Card;
  profile: Profile;
}

export function staffedIn(cards: Card[], policy: Policy): Staffed[] {
  const known = new Map<string, Profile | undefined>();
  return cards.flatMap((card) => {
    const { profile: name, maxAttempts, timeout, budgetTokens, budgetUsd } = card;
    const terms = JSON.stringify([name, card.command === null, maxAttempts, timeout, budgetTokens, budgetUsd]);
    if (!known.has(terms)) known.set(terms, profileFor(card, policy));
    const profile = known.get(terms);
    return profile ? { card, profile } : [];
  });
}

/** Only agents are counted: what a command spends, Muster cannot see. `unlisted` may have any number of items. */
export function costOf(staffed: Staffed[], unlisted: Card[], { swarm }: SwarmRecords, store: Store): Forecast["cost"] {
  const agents = staffed.filter(({ profile }) => isAgent(profile));
  // A parent's past holds the cost of its children.
  const ids = new Set<string | null>(agents.map(({ card }) => card.id));
  const pasts = agents
    .filter(({ card }) => !ids.has(card.parentId))
    .map(({ card }) => store.history.recall(card, swarm)?.samples.flatMap(({ usd }) => usd ?? []) ?? []);
  const known = agents.length > 0 && pasts.every((past) => past.length > 0);
  const total = (pick: (...values: number[]) => number) => (known ? sum(pasts, (past) => pick(...past)) : null);
  const isOpenEnded = unlisted.some(({ id }) => agents.some(({ card }) => card.parentId === id));
  const byCards =
    agents.length > 0 && !isOpenEnded ? sum(agents, ({ profile }) => profile.budgetUsd ?? UNLIMITED) : UNLIMITED;
  const cap = Math.min(byCards, swarm.budgetUsd ?? UNLIMITED);
  return { lowUsd: total(Math.min), highUsd: total(Math.max), capUsd: Number.isFinite(cap) ? cap : null };
}

export function boundsOf(
  staffed: Staffed[],
  { swarm, phases }: SwarmRecords,
  policy: Policy,
  capacity: Capacity,
): Forecast["bounds"] {
  const profiles = [...new Set(staffed.map(({ profile }) => profile))];
  const names = new Set(profiles.map(({ name }) => name));
  const agents = profiles.filter(isAgent);
  const reviewed = staffed.map(({ card }) => card).filter(({ review }) => typeof review === "string");
  const { maxDepth, maxBatch, maxCards } = policy.delegation;
  const workers = [
    `${capacity.workers} on the server`,
    ...(swarm.workers === null ? [] : [`${swarm.workers} in the swarm`]),
    ...phases.flatMap(({ name, workers }) => (workers === null ? [] : `${workers} in "${name}"`)),
    ...[...capacity.profiles].flatMap(([name, limit]) => (names.has(name) ? `${limit} of "${name}"` : [])),
  ];
  const bounds = {
    Workers: workers.join(", "),
    Attempts: range(profiles.map(({ attempts }) => attempts)),
    "Time for a run": range(
      profiles.map(({ timeout }) => timeout),
      (seconds) => prettyMs(seconds * 1000),
    ),
    Turns: range(agents.flatMap(({ maxTurns }) => maxTurns ?? [])),
    "Tokens for a card": range(agents.flatMap(({ budgetTokens }) => budgetTokens ?? [])),
    "USD for a card": range(agents.flatMap(({ budgetUsd }) => budgetUsd ?? [])),
    "Tokens in all": range(swarm.budgetTokens === null ? [] : [swarm.budgetTokens]),
    "USD in all": range(swarm.budgetUsd === null ? [] : [swarm.budgetUsd]),
    "Review rounds": range(reviewed.map(({ maxRounds }) => maxRounds ?? DEFAULTS.rounds)),
    "Waiting reviews": range(capacity.reviews === null ? [] : [capacity.reviews]),
    Delegation: agents.some(({ tools }) => tools.includes("delegate"))
      ? `${maxDepth} deep, ${count(maxBatch, "task")} at a time, ${count(maxCards, "card")} in all`
      : "",
  };
  return Object.entries(bounds).flatMap(([name, value]) => (value ? { name, value } : []));
}

function range(values: number[], show = (value: number) => value.toLocaleString("en")): string {
  const sorted = [...new Set(values)].sort((a, b) => a - b);
  return [...new Set([...sorted.slice(0, 1), ...sorted.slice(-1)])].map(show).join(" to ");
}
