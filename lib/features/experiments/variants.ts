import { type ExperimentFile, FACETS, type Facet, type Variant } from "../../board/experiment";
import { DEFAULTS } from "../../board/limits";
import type { Plan, PlannedCard } from "../../board/plan";
import { findProfile, isAgent, type Policy } from "../../board/profile";
import { list } from "../../board/words";
import { profileNameOf } from "../../plan/check-card";
import { workspaceAskedBy } from "../../plan/check-safeguards";
import { layOut } from "../../plan/layout";

/** Lays a variant's settings, and what all variants have in common, over the plan that gives it its shape. */
export function planOfVariant(shape: Plan, variant: Variant, file: ExperimentFile, policy: Policy): Plan {
  const {
    topology = shape.topology,
    sequential,
    workers = sequential ? 1 : shape.workers,
    model,
    workspace = workspaceAskedBy(shape) === "worktree" ? "worktree" : "dir",
  } = variant;
  const profile = variant.profile ?? shape.profile ?? file.profile;
  const varied = (cards: PlannedCard[] | undefined) =>
    cards?.map(({ peers, ...rest }) => {
      const card = topology === "hybrid" && peers ? { ...rest, peers } : rest;
      const worker = findProfile(policy, profileNameOf(card, profile ?? null));
      return model && worker && isAgent(worker) ? { ...card, model } : card;
    });
  return {
    ...shape,
    ...{ profile, topology, workers, workspace, dir: undefined, board: undefined },
    // A card's own default would give a variant of many cards many times the tokens.
    budget: file.budget ?? { tokens: DEFAULTS.cardTokens },
    delegation: sequential === undefined ? shape.delegation : { sequential },
    cards: varied(shape.cards),
    phases: shape.phases?.map((phase) => ({ ...phase, cards: varied(phase.cards) })),
  };
}

/** The differences that follow from a difference in each facet, and so need not be declared separately. */
const IMPLIED: Partial<Record<Facet, Facet[]>> = {
  shape: ["topology"],
  sequential: ["workers"],
  profile: ["model", "tools", "prompt", "limits"],
};

/** A difference cannot be put down to one thing when the variants differ in several. */
export function warnOfConfounding(plans: Plan[], declared: Facet[] | undefined, policy: Policy): string[] {
  const facets = plans.map((plan) => facetsOf(plan, policy));
  const differing = FACETS.filter((facet) => new Set(facets.map((each) => JSON.stringify(each[facet]))).size > 1);
  const meant = (declared ?? differing.slice(0, 1)).flatMap((facet) => [facet, ...(IMPLIED[facet] ?? [])]);
  const others = differing.filter((facet) => !meant.includes(facet));
  const implied = others.flatMap((facet) => IMPLIED[facet] ?? []);
  const extra = others.filter((facet) => !implied.includes(facet));
  if (extra.length === 0) return [];
  const beside = list(declared ?? differing.slice(0, 1), 10) || "what was declared";
  return [
    `The variants differ in ${list(extra, 10)} as well as in ${beside}, so a difference may be due to either. If that is meant, list them all in "varies".`,
  ];
}

function facetsOf(plan: Plan, policy: Policy): Record<Facet, unknown> {
  const { phases, cards } = layOut(plan);
  const staffed = cards.flatMap((card) => {
    const profile = findProfile(policy, profileNameOf(card, plan.profile ?? null));
    return profile ? { ...profile, model: card.model ?? profile.model } : [];
  });
  const distinct = (pick: (profile: (typeof staffed)[number]) => unknown) =>
    [...new Set(staffed.map((each) => JSON.stringify(pick(each))))].sort();
  return {
    // All that is not another facet, so that a key which plans gain later is not overlooked.
    shape: phases.map(({ name, path, cards: own, ...phase }) => [
      sorted(phase),
      own.map(({ path, profile, model, peers, ...card }) => sorted(card)),
    ]),
    topology: plan.topology ?? "centralized",
    sequential: plan.delegation?.sequential ?? policy.delegation.sequential,
    workers: plan.workers,
    workspace: plan.workspace,
    profile: distinct(({ name }) => name),
    model: distinct(({ model, fallback, agent, acp, command }) => [model, fallback, agent, acp, command]),
    tools: distinct(({ tools }) => tools.toSorted()),
    prompt: distinct(({ prompt, constraints }) => [prompt, constraints]),
    limits: distinct(({ attempts, timeout, maxTurns, budgetTokens, budgetUsd }) => [
      attempts,
      timeout,
      maxTurns,
      budgetTokens,
      budgetUsd,
    ]),
  };
}

function sorted(fields: object): unknown[] {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .sort(([one], [other]) => one.localeCompare(other));
}
