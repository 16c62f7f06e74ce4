import { budgetOf } from "../board/budget";
import { type Card, CLEAN_SLATE, type Dependency } from "../board/card";
import { storedTerms } from "../board/card-keys";
import type { Actor } from "../board/event";
import { DEFAULTS } from "../board/limits";
import type { Phase } from "../board/phase";
import type { PlannedCard, PlannedPhase } from "../board/plan";
import type { Swarm } from "../board/swarm";
import { firstLine, shorten } from "../board/words";
import { newId, newIds } from "../system/ids";
import { profileNameOf } from "./check-card";
import type { SoundPlan } from "./check-plan";
import { workspaceAskedBy } from "./check-safeguards";
import { lineageOf } from "./inherit";

export interface SwarmRecords {
  swarm: Swarm;
  phases: Phase[];
  cards: Card[];
  dependencies: Dependency[];
}

interface Moment {
  actor: Actor;
  now: number;
}

/** Makes the records of a plan. The swarm is a draft until it is started. */
export function recordsOf(sound: SoundPlan, status: "draft" | "queued", { actor, now }: Moment): SwarmRecords {
  const swarm = swarmOf(sound, { actor, now });
  const sorted = newIds(sound.cards.length);
  const ids = new Map(sound.cards.map(({ key }, index) => [key, sorted[index]]));
  const records: SwarmRecords = { swarm, phases: [], cards: [], dependencies: [] };
  for (const planned of sound.phases) {
    const phase = phaseOf(planned, swarm.id, records.phases.length);
    records.phases.push(phase);
    for (const card of planned.cards) {
      const id = ids.get(card.key) ?? "";
      const place = { id, key: card.key, phaseId: phase.id, position: records.cards.length };
      records.cards.push(cardOf(card, swarm, place, status, now));
      for (const key of card.after) records.dependencies.push({ cardId: id, afterId: ids.get(key) ?? "" });
    }
  }
  return records;
}

/** It has every field, because V8 is many times slower to add one to a copy than to fill one in. */
const NEW_CARD = {
  ...{ id: "", key: "", swarmId: "", phaseId: "", position: 0, createdAt: 0, status: "draft" },
  ...{
    parentId: null,
    batchId: null,
    depth: 0,
    sequence: null,
    inherited: null,
    item: null,
    role: null,
    byAgent: false,
  },
  ...{ step: "work", rounds: 0, conflict: null, flags: null, dropped: null, failures: 0, forgiven: 0 },
  ...{ title: "", expected: 0, basis: "guess", priority: 0, ...budgetOf(undefined) },
  ...CLEAN_SLATE,
  ...storedTerms({}),
} as const satisfies Card;

export function cardOf(
  planned: PlannedCard,
  swarm: Swarm,
  place: Pick<Card, "id" | "key" | "phaseId" | "position">,
  status: "draft" | "queued",
  now: number,
): Card {
  const own = { swarmId: swarm.id, createdAt: now, status: planned.status ?? status };
  return Object.assign(withTerms(NEW_CARD, planned, swarm), place, own);
}

/** A copy of the card, with the part that its plan decides, and that an edit may change. */
export function withTerms(card: Card, planned: PlannedCard, swarm: Swarm): Card {
  const others = {
    title: titleOf(planned),
    expected: planned.estimate ?? DEFAULTS.estimate,
    basis: planned.estimate === undefined ? "guess" : "estimate",
    priority: planned.priority ?? 0,
    ...budgetOf(planned.budget),
  } satisfies Partial<Card>;
  const staff = { profile: profileNameOf(planned, swarm.profile), review: (planned.review ?? swarm.review) || null };
  return Object.assign({ ...card }, storedTerms(Object.assign({}, planned, staff)), others);
}

function swarmOf({ plan, board, dir, profile, cards }: SoundPlan, { actor, now }: Moment): Swarm {
  return {
    id: newId(),
    board,
    title: titleOf({ title: plan.title, prompt: plan.goal }) || titleOf(cards[0] ?? {}) || "Untitled swarm",
    goal: plan.goal ?? null,
    status: "draft",
    loose: false,
    dir,
    workspace: workspaceAskedBy(plan) ?? (dir === null ? "scratch" : null),
    base: plan.base ?? null,
    setup: plan.setup ?? null,
    copy: plan.copy ?? [],
    check: plan.check ?? null,
    protect: plan.protect ?? [],
    holdout: plan.holdout ?? [],
    rehearse: plan.rehearse ?? null,
    review: plan.review || null,
    sandbox: plan.sandbox ?? null,
    repository: null,
    rehearsal: null,
    finalCheck: null,
    lineage: lineageOf(plan, { cards }),
    rebuilding: false,
    topology: plan.topology ?? "centralized",
    profile,
    workers: plan.workers ?? null,
    sequential: plan.delegation?.sequential ?? null,
    ...budgetOf(plan.budget),
    policyId: null,
    createdBy: actor,
    inputs: {},
    warnings: [],
    createdAt: now,
    startedAt: null,
    settledAt: null,
    shelvedAt: null,
    pruned: null,
  };
}

export function phaseOf(planned: PlannedPhase & { name: string }, swarmId: string, position: number): Phase {
  return {
    id: newId(),
    swarmId,
    position,
    name: planned.name,
    mode: planned.mode ?? "parallel",
    workers: planned.workers ?? null,
    need: planned.need ?? null,
    barrier: planned.barrier ?? true,
    approve: planned.approve ?? false,
    onFailure: planned.onFailure ?? "stop",
    approvedAt: null,
    openedAt: null,
    satisfiedAt: null,
  };
}

export function titleOf({ title, prompt, run }: PlannedCard): string {
  return title?.trim() || shorten(firstLine(prompt?.trim() || run || ""), 100);
}
