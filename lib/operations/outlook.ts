import { type Card, hasEnded } from "../board/card";
import { chainOf, isAgent, type Policy, type Profile, profileFor } from "../board/profile";
import { badInput } from "../board/refusal";
import type { Swarm } from "../board/swarm";
import { findModel, isPriced, type ModelChoice, missingKey, usesGateway } from "../config/models";
import type { Services } from "./call";
import { policyIn } from "./staffing";

/* What can be told, before any agent starts, of how its cards will fare. */

/** Refuses cards that could reach none of their models for want of a key. */
export function requireKeys(cards: Card[], policy: Policy, services: Services): void {
  const open = cards.filter(({ status }) => !hasEnded(status));
  const messages = agentsOf(open, policy).flatMap((profile) => {
    const missing = choicesOf(profile, services).map((choice) => missingKey(choice, services.env));
    return missing.every(Boolean) ? missing.flatMap((message) => message ?? []) : [];
  });
  if (messages.length > 0) throw badInput([...new Set(messages)].map((message) => ({ path: [], message })));
}

export function warningsAbout(swarm: Swarm, cards: Card[], services: Services): string[] {
  const agents = agentsOf(cards, policyIn(swarm, services));
  return [...new Set(agents.flatMap((profile) => [...warningsFor(profile, swarm, services)]))];
}

function* warningsFor(profile: Profile, swarm: Swarm, services: Services): Generator<string> {
  const countsDollars = swarm.budgetUsd !== null || profile.budgetUsd !== null;
  for (const choice of choicesOf(profile, services)) {
    const missing = missingKey(choice, services.env);
    if (missing) yield `${missing} Until then, ${choice.reference} is passed over.`;
    if (countsDollars && !isPriced(choice)) {
      yield `${choice.reference} has no price, so a budget in USD does not limit it. Add it to the endpoint's "prices", or set a budget in tokens.`;
    }
  }
  if (countsDollars && !usesGateway(profile, services.config.current)) {
    yield `The profile "${profile.name}" works on its own login, so a budget in USD counts only the cost that its program reports.`;
  }
}

/** One for each different way in which the cards are done by an agent. */
function agentsOf(cards: Card[], policy: Policy): Profile[] {
  const staffed = cards.filter(({ profile }) => profile !== null);
  const distinct = new Map(
    staffed.map((card) => [JSON.stringify([card.profile, card.model, card.budgetUsd === null]), card]),
  );
  const reviewers = new Set(cards.map(({ review }) => review));
  const workers = [...distinct.values()].flatMap((card) => profileFor(card, policy) ?? []);
  return [...workers, ...policy.profiles.filter(({ name }) => reviewers.has(name))].filter(isAgent);
}

function choicesOf(profile: Profile, { config }: Services): ModelChoice[] {
  if (!usesGateway(profile, config.current)) return [];
  return chainOf(profile)
    .map((reference) => findModel(reference, config.current))
    .filter((choice) => typeof choice !== "string");
}
