import { cardKeys } from "../board/card-keys";
import type { Actor } from "../board/event";
import { DEFAULTS } from "../board/limits";
import type { Plan, PlannedCard } from "../board/plan";
import { builtInProfile, findProfile, type Policy } from "../board/profile";
import { PROJECT_FILE } from "../board/project-trust";
import { describeFault, type Fault, MOST_FAULTS, type Path } from "../board/refusal";
import { profileNameOf } from "../plan/check-card";
import { WORKTREE_KEYS } from "../plan/check-safeguards";
import { layOut } from "../plan/layout";
import type { Call } from "./call";
import { objectionToCheck } from "./choice-of-check";
import { forbid, requireProfile } from "./rights";

/*
 * Only the owner defines commands, names directories or models, marks work done, loosens a gate or raises a bound.
 * Anyone else chooses among the profiles.
 */

/** The plan keys that only the owner may set, apart from `dir`, whose refusal has its own advice. */
export const OWNERS_PLAN_KEYS = [...WORKTREE_KEYS, "check", "rehearse", "sandbox"] as const;

/** The profiles that the cards are measured against, and the one for a card that names none. */
interface Bounds {
  policy: Policy;
  profile: string | null;
  /** The review that the project file asks of every card. */
  review: true | string | null;
}

export function requirePlanAllowed(plan: Plan, bounds: Bounds, call: Call): void {
  if (call.actor.role === "owner") return;
  refuseAny(ownerOnlyInPlan(plan, bounds), call.actor);
  const profile = plan.profile ?? bounds.profile;
  requireProfile(plan.profile, call);
  if (typeof plan.review === "string") requireProfile(plan.review, call);
  for (const card of layOut(plan).cards) requireProfiles(card, profile, call);
}

export function requireCardAllowed(card: PlannedCard, bounds: Bounds, call: Call): void {
  if (call.actor.role === "owner") return;
  refuseAny(ownerOnlyInCard(card, [], bounds), call.actor);
  requireProfiles(card, bounds.profile, call);
}

function* ownerOnlyInPlan(plan: Plan, { policy, profile, review }: Bounds): Generator<Fault> {
  yield* replacedReview(plan, [], review);
  if (plan.dir !== undefined) {
    yield { path: ["dir"], message: `Only the owner may set "dir". Leave it out to work in the board's directory.` };
  }
  for (const key of OWNERS_PLAN_KEYS) {
    if (plan[key] !== undefined) yield { path: [key], message: `Only the owner may set "${key}". Leave it out.` };
  }
  if (plan.workspace === "dir") {
    yield { path: ["workspace"], message: `Only the owner may set "workspace: dir". Leave it out for the usual one.` };
  }
  if (plan.delegation?.sequential === false) {
    yield { path: ["delegation"], message: 'Only the owner may turn "delegation.sequential" off. Leave it out.' };
  }
  const bounds = { policy, profile: plan.profile ?? profile, review };
  for (const card of layOut(plan).cards) yield* ownerOnlyInCard(card, card.path, bounds);
}

function* ownerOnlyInCard(card: PlannedCard, path: Path, bounds: Bounds): Generator<Fault> {
  const fault = (key: string, message: string) => ({ path: [...path, key], message: `Only the owner may ${message}` });
  for (const [key, { ownerOnly }] of cardKeys) if (ownerOnly && card[key] !== undefined) yield fault(key, ownerOnly);
  yield* replacedReview(card, path, bounds.review);

  if (Array.isArray(card.bestOf)) {
    for (const profile of new Set(card.bestOf))
      yield* ownerOnlyInCard({ ...card, bestOf: undefined, profile }, path, bounds);
    return;
  }
  const profile = findProfile(bounds.policy, profileNameOf(card, bounds.profile)) ?? builtInProfile("model");
  const objection =
    card.check !== undefined && objectionToCheck(card.check, profile, Object.keys(bounds.policy.checks));
  if (objection) yield fault("check", objection);
  if ((card.rounds ?? 0) > DEFAULTS.rounds)
    yield fault("rounds", `raise "rounds" above ${DEFAULTS.rounds}. Ask for less.`);
  for (const [key, asked, most] of [
    ["attempts", card.attempts, profile.attempts],
    ["timeout", card.timeout, profile.timeout],
    ["budget.tokens", card.budget?.tokens, profile.budgetTokens],
    ["budget.usd", card.budget?.usd, profile.budgetUsd],
  ] as const) {
    if (asked === undefined || most === null || asked <= most) continue;
    yield fault(key, `raise "${key}" above the profile's ${most}${key === "timeout" ? " seconds" : ""}. Ask for less.`);
  }
}

function* replacedReview({ review }: Pick<Plan, "review">, path: Path, asked: Bounds["review"]): Generator<Fault> {
  if (asked === null || (review ?? asked) === asked) return;
  const message = `Only the owner may replace the review that ${PROJECT_FILE} asks for. Leave "review" out.`;
  yield { path: [...path, "review"], message };
}

function requireProfiles(card: PlannedCard, usual: string | null, call: Call): void {
  for (const name of Array.isArray(card.bestOf) ? card.bestOf : [profileNameOf(card, usual)])
    requireProfile(name, call);
  if (typeof card.review === "string") requireProfile(card.review, call);
}

function refuseAny(faults: Iterable<Fault>, { role }: Actor): void {
  const lines = [...faults].slice(0, MOST_FAULTS).map((fault) => describeFault(fault));
  if (lines.length > 0) forbid([`This is more than the role "${role}" allows.`, ...lines].join("\n"));
}
