import type { DelegationRequest, Task } from "../../board/delegation";
import { addedCardSchema, type Plan, type PlannedCard, planSchema } from "../../board/plan";
import { type Fault, refuseFaults } from "../../board/refusal";
import { checked } from "../../config/document/check";
import { type Layout, layOut, type PlacedCard } from "../../plan/layout";

/* A card that creates a card or submits a plan is delegating. These functions turn what it wrote into a delegation request. */

/** Children work where their parent does and under its swarm's terms, and nobody opens a gate for them. */
const PLAN_KEYS = ["title", "goal", "profile", "phases", "cards"];
const PHASE_KEYS = ["name", "mode", "barrier", "cards", "path"];

export function orderOfCard(input: unknown): DelegationRequest {
  const card = checked(addedCardSchema.omit({ phase: true }), input);
  return { mode: "parallel", tasks: [{ ...card, path: [] }] };
}

export function orderOfPlan(input: unknown): DelegationRequest {
  const plan = checked(planSchema, input);
  const layout = layOut(plan);
  const faults = [
    ...extraKeys(plan, PLAN_KEYS, []),
    ...layout.phases.flatMap((each) => extraKeys(each, PHASE_KEYS, each.path)),
  ];
  if (layout.cards.length === 0)
    faults.push({ path: [], message: 'The plan has no cards. List at least one under "cards".' });
  refuseFaults(faults);
  return { title: plan.title, mode: "parallel", tasks: layout.cards.map((card) => taskOf(card, plan, layout)) };
}

function extraKeys(written: object, known: string[], path: Fault["path"]): Fault[] {
  return Object.keys(written)
    .filter((key) => !known.includes(key))
    .map((key) => ({
      path: [...path, key],
      message: `A plan that a card runs becomes its children, so it cannot set "${key}".`,
    }));
}

/** The order of the phases becomes dependencies. A batch is small enough for that. */
function taskOf({ phase: position, index, ...card }: PlacedCard, { goal, profile }: Plan, { phases }: Layout): Task {
  const phase = phases[position];
  const previous = phase?.mode === "sequential" ? phase.cards.slice(Math.max(0, index - 1), index) : [];
  const barrier = phases.findLastIndex((each, at) => at <= position && each.barrier !== false);
  const stage = phases.findLastIndex((each, at) => at < barrier && each.barrier !== false);
  const awaited = phases.slice(Math.max(0, stage), Math.max(0, barrier)).flatMap(({ cards }) => cards);
  const after = [...card.after, ...[...awaited, ...previous].map(({ key }) => key)];
  return { profile, ...card, after, ...(goal && withGoal(card, goal)) };
}

function withGoal({ title, prompt }: PlannedCard, goal: string): PlannedCard {
  return { prompt: `${prompt ?? title}\n\nThis is part of: ${goal}` };
}
