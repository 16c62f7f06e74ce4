import { type Card, hasEnded } from "../board/card";
import { asWorked } from "../board/fan-out";
import { chainOf, isAgent, type Policy, type Profile, profileFor } from "../board/profile";
import { refuseFaults } from "../board/refusal";
import type { Swarm } from "../board/swarm";
import { findModel, type ModelChoice, missingKey, usesGateway } from "../config/models";
import { missingPrice } from "../gateway/cost";
import type { Services } from "./call";
import { policyIn } from "./staffing";

/* Problems with a swarm's models that can be found before any agent starts. */

type Spender = Pick<Swarm, "budgetUsd" | "createdBy">;

/** Refuses cards that could use none of their models, for want of a key or of the price that a limit in USD needs. */
export function requireUsableModels(swarm: Spender, cards: Card[], policy: Policy, services: Services): void {
  const open = cards.filter(({ status }) => !hasEnded(status));
  const messages = agentsOf(open, policy).flatMap((profile) => {
    const lacks = choicesOf(profile, services).map((choice) => lackOf(choice, profile, swarm, services));
    return lacks.every(Boolean) ? lacks.flatMap((message) => message ?? []) : [];
  });
  refuseFaults([...new Set(messages)].map((message) => ({ path: [], message })));
}

export function warningsAbout(swarm: Swarm, cards: Card[], services: Services): string[] {
  const agents = agentsOf(cards, policyIn(swarm, services));
  return [...new Set(agents.flatMap((profile) => [...warningsFor(profile, swarm, services)]))];
}

function* warningsFor(profile: Profile, swarm: Swarm, services: Services): Generator<string> {
  for (const choice of choicesOf(profile, services)) {
    const lack = lackOf(choice, profile, swarm, services);
    if (lack) yield `${lack} Until then, ${choice.reference} is passed over.`;
  }
  if (countsDollars(profile, swarm, services) && !usesGateway(profile, services.config.current)) {
    yield `The profile "${profile.name}" works on its own login, so a budget in USD stops its next turn or card, and not the one under way.`;
  }
}

function lackOf(choice: ModelChoice, profile: Profile, swarm: Spender, services: Services): string | undefined {
  return (
    missingKey(choice, services.env) ?? (countsDollars(profile, swarm, services) ? missingPrice(choice) : undefined)
  );
}

function countsDollars(profile: Profile, swarm: Spender, { store }: Services): boolean {
  return [swarm, profile, store.tokens.ofActor(swarm.createdBy)].some(
    (limited) => typeof limited?.budgetUsd === "number",
  );
}

/** One for each different way in which the cards are done by an agent. */
function agentsOf(cards: Card[], policy: Policy): Profile[] {
  const staffed = cards.flatMap(asWorked).filter(({ profile }) => profile !== null);
  const distinct = new Map(
    staffed.map((card) => [JSON.stringify([card.profile, card.model, card.budgetUsd === null]), card]),
  );
  const reviewers = new Set(cards.map(({ review }) => review));
  const workers = [...distinct.values()].flatMap((card) => profileFor(card, policy) ?? []);
  return [...workers, ...policy.profiles.filter(({ name }) => reviewers.has(name))].filter(isAgent);
}

export function choicesOf(profile: Profile, { config }: Services): ModelChoice[] {
  if (!usesGateway(profile, config.current)) return [];
  return chainOf(profile)
    .map((reference) => findModel(reference, config.current))
    .filter((choice) => typeof choice !== "string");
}
