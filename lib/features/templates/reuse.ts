import type { Card } from "../../board/card";
import { groupBy } from "../../board/lists";
import { type Phase, toleratesFailure } from "../../board/phase";
import type { Plan } from "../../board/plan";
import type { Swarm } from "../../board/swarm";
import { count, list } from "../../board/words";
import { planOf } from "../../plan/export";
import type { SwarmRecords } from "../../plan/records";
import { cameDone, readRecords } from "../../store/records";
import type { Store } from "../../store/store";

interface Reuse {
  plan: Plan;
  /** The keys of the cards that the plan lacks. */
  leftOut: string[];
  /** All that the swarm has and the plan does not. */
  warnings: string[];
}

const MOST_NAMED = 10;
const WAITING = "waiting for a card that is left out";

/** The plan that does a swarm's work again. Unless `all` is set, it lacks the cards that a person chose not to run. */
export function reuseOf(id: string, all: boolean, store: Store): Reuse {
  const records = readRecords(id, store);
  const own = records.cards.filter(({ parentId }) => parentId === null);
  const reasons = all ? new Map<string, string>() : reasonsToLeaveOut(own, records, store);
  // Whoever asks again for a swarm of which nothing would remain means the whole of it.
  if (reasons.size === own.length) reasons.clear();
  const out = own.filter((card) => reasons.has(card.id));
  const kept = own.filter((card) => !reasons.has(card.id));
  const keysOf = (cards: Card[]) => cards.map(({ key }) => key);
  const warnings = [...groupBy(out, (card) => reasons.get(card.id))].map(
    ([reason, cards]) => `Left out, as ${reason}: ${list(keysOf(cards), MOST_NAMED)}.`,
  );
  return {
    plan: planOf(without(out, records), cameDone),
    leftOut: keysOf(out),
    warnings: [...warnings, ...warnOfExtras(kept, store)],
  };
}

/** What a template keeps. A plain directory that nobody asked for is not kept, since the next one may be a repository. */
export function templateOf({ board: _board, dir: _dir, workspace, ...plan }: Plan, { lineage }: Swarm): Plan {
  return workspace === "dir" && !lineage?.inPlace ? plan : { ...plan, workspace };
}

/** What a template loses that running the swarm again would not. */
export function* warnOfTemplate({ board, dir, workspace, inputs }: Swarm, store: Store): Generator<string> {
  const usual = store.boards.all().find(({ name }) => name === board)?.dir;
  if (dir !== null && dir !== usual && workspace !== "scratch")
    yield `Not carried over: the directory ${dir}. Where a template works is chosen each time that it is used.`;
  const names = Object.keys(inputs);
  if (names.length > 0)
    yield `Not carried over: the values of ${list(names, MOST_NAMED)}. Only a saved plan takes inputs.`;
}

function reasonsToLeaveOut(own: Card[], records: SwarmRecords, store: Store): Map<string, string> {
  const reasons = new Map<string, string>();
  for (const card of own) {
    if (card.dropped) reasons.set(card.id, "dropped");
    else if (card.status === "draft" && records.swarm.policyId !== null) reasons.set(card.id, "still in draft");
    else if (wasCancelledAlone(card, store)) reasons.set(card.id, "cancelled");
  }
  const cancelled = own.filter(({ id }) => reasons.get(id) === "cancelled");
  for (const { id } of heldBehind(cancelled, own, records.phases))
    if (!reasons.has(id) && store.runs.ofCard(id).length === 0) reasons.set(id, WAITING);
  const waiters = groupBy(records.dependencies, ({ afterId }) => afterId);
  const ownIds = new Set(own.map(({ id }) => id));
  // A map's iterator also visits what is added meanwhile, so this reaches the end of each chain.
  for (const id of reasons.keys()) {
    for (const { cardId } of waiters.get(id) ?? [])
      if (ownIds.has(cardId) && !reasons.has(cardId)) reasons.set(cardId, WAITING);
  }
  return reasons;
}

/** The unfinished cards that a sequence or a barrier keeps behind these. A deploy must not run for want of its test. */
function heldBehind(lost: Card[], own: Card[], phases: Phase[]): Card[] {
  const [lostIn, cardsIn] = [groupBy(lost, ({ phaseId }) => phaseId), groupBy(own, ({ phaseId }) => phaseId)];
  let [isHeld, isShut] = [false, false];
  return phases.flatMap((phase) => {
    isShut ||= isHeld && phase.barrier;
    const first = toleratesFailure(phase) ? undefined : lostIn.get(phase.id)?.[0];
    isHeld ||= first !== undefined;
    const isBehind = ({ position }: Card) => phase.mode === "sequential" && first && position > first.position;
    return (cardsIn.get(phase.id) ?? []).filter((card) => card.status !== "done" && (isShut || isBehind(card)));
  });
}

/** A card that went with its whole swarm, or that its phase did not need, was nobody's choice. */
function wasCancelledAlone({ id, swarmId, status, surplus, endedAt }: Card, { events }: Store): boolean {
  if (status !== "cancelled" || surplus) return false;
  const [own] = events.ofType("card.cancelled", swarmId, id);
  const wholes = events.ofType("swarm.cancelled", swarmId);
  return !wholes.some((whole) => whole.at === endedAt && (!own || whole.id < own.id));
}

function without(out: Card[], records: SwarmRecords): SwarmRecords {
  const [ids, keys] = [new Set(out.map(({ id }) => id)), new Set(out.map(({ key }) => key))];
  const cards = records.cards
    .filter(({ id, parentId }) => parentId === null && !ids.has(id))
    .map((card) => ({ ...card, peers: card.peers?.filter((key) => !keys.has(key)) ?? null }));
  const thinned = new Set(out.map(({ phaseId }) => phaseId));
  const remaining = groupBy(cards, ({ phaseId }) => phaseId);
  const phases = records.phases.flatMap((phase) => {
    if (!thinned.has(phase.id)) return phase;
    const size = remaining.get(phase.id)?.length;
    return size ? { ...phase, need: phase.need && Math.min(phase.need, size) } : [];
  });
  return { ...records, phases, cards };
}

function* warnOfExtras(cards: Card[], { feedback, attachments }: Store): Generator<string> {
  for (const [noun, read] of [
    ["comment", feedback.commentsOn],
    ["attachment", attachments.ofCard],
  ] as const) {
    const holders = cards.map(({ id, key }) => ({ key, amount: read(id).length })).filter(({ amount }) => amount > 0);
    const total = holders.reduce((sum, { amount }) => sum + amount, 0);
    const keys = holders.map(({ key }) => key);
    if (total > 0) yield `Not carried over: ${count(total, noun)} on ${list(keys, MOST_NAMED)}.`;
  }
}
