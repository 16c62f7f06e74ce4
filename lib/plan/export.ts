import { type Budget, budgetOf, overlay } from "../board/budget";
import type { Card } from "../board/card";
import { keyedTerms, writtenCard } from "../board/card-keys";
import type { Phase } from "../board/phase";
import type { Plan, PlannedCard, PlannedPhase } from "../board/plan";
import type { ProjectKey } from "../board/project";
import type { Swarm } from "../board/swarm";
import { isInherited } from "./inherit";
import { type SwarmRecords, titleOf } from "./records";

/**
 * A plan that would make this swarm again, with its later edits and added cards. Children are left out, since their
 * parents would delegate afresh. `cameDone` tells the cards that were finished before it began.
 */
export function planOf({ swarm, phases, cards, dependencies }: SwarmRecords, cameDone: (card: Card) => boolean): Plan {
  const own = cards.filter(({ parentId }) => parentId === null);
  const keys = new Map(own.map(({ id, key }) => [id, key]));
  const after = new Map(own.map(({ id }): [string, string[]] => [id, []]));
  for (const { cardId, afterId } of dependencies) after.get(cardId)?.push(...[keys.get(afterId) ?? []].flat());
  const cardsIn = new Map(phases.map(({ id }): [string, PlannedCard[]] => [id, []]));
  for (const card of own) cardsIn.get(card.phaseId)?.push(plannedCard(card, swarm, after.get(card.id), cameDone(card)));

  const { title, goal, board, dir, workspace, base, workers, topology, sequential } = swarm;
  // What came from the project file is left out, so that the plan inherits afresh.
  const written = <Key extends ProjectKey>(key: Key) => (isInherited(swarm, key) ? null : swarm[key]);
  const isDeclined = (key: ProjectKey) => swarm.lineage?.declined.includes(key);
  const listed = (key: "copy" | "protect" | "holdout") => some(written(key) ?? []) ?? (isDeclined(key) ? [] : null);
  return given<Plan>({
    title,
    goal,
    board,
    dir,
    workspace,
    base,
    setup: written("setup"),
    copy: listed("copy"),
    check: written("check"),
    protect: listed("protect"),
    holdout: listed("holdout"),
    rehearse: written("rehearse"),
    review: written("review") ?? (isDeclined("review") ? false : null),
    sandbox: swarm.sandbox,
    profile: written("profile"),
    workers,
    budget: budgetIn(swarm),
    topology: topology === "centralized" ? null : topology,
    delegation: sequential === null ? null : { sequential },
    phases: phases.map((phase) => plannedPhase(phase, cardsIn.get(phase.id) ?? [])),
  });
}

export function plannedPhase(
  { name, mode, workers, need, barrier, approve, onFailure }: Phase,
  cards: PlannedCard[],
): PlannedPhase {
  return given<PlannedPhase>({
    name,
    mode: mode === "parallel" ? null : mode,
    workers,
    need,
    barrier: barrier ? null : false,
    approve: approve || null,
    onFailure: onFailure === "stop" ? null : onFailure,
    cards,
  });
}

export function plannedCard(card: Card, swarm: Swarm, after: string[] = [], done = false): PlannedCard {
  const terms = keyedTerms(card);
  const { prompt, run, profile, review } = terms;
  const isUnreviewed = review === null && swarm.lineage?.unreviewed.includes(card.key);
  return writtenCard({
    key: card.key === card.id ? null : card.key,
    title: card.title === titleOf({ prompt: prompt ?? undefined, run: run ?? undefined }) ? null : card.title,
    after: some(after),
    priority: card.priority || null,
    budget: budgetIn(card),
    status: done ? "done" : null,
    ...terms,
    profile: profile === swarm.profile ? null : profile,
    review: review === swarm.review && !isUnreviewed ? null : (review ?? false),
  });
}

/** A limit that a person lifted was lifted for one run of the plan. */
function budgetIn(budget: Budget): Plan["budget"] | null {
  const { budgetTokens: tokens, budgetUsd: usd } = overlay(budget, budgetOf(undefined));
  return tokens === null && usd === null ? null : given<NonNullable<Plan["budget"]>>({ tokens, usd });
}

function some<Item>(items: Item[]): Item[] | null {
  return items.length > 0 ? items : null;
}

/** Leaves out what is null, as a person would. */
function given<Shape extends object>(fields: { [Key in keyof Shape]: Shape[Key] | null }): Shape {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)) as Shape;
}
