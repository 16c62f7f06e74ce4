import { and, desc, eq, inArray, isNull, lt, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { batches, cards, dependencies, handoffs, phases } from "../../db/schema";
import type { Child, Input } from "../board/briefing";
import { type Card, hasEnded } from "../board/card";
import { sourceOfItems } from "../board/fan-out";
import { type Handoff, handoffOf } from "../board/handoff";
import type { Verification } from "../board/verification";
import { given, matches } from "./placeholders";
import { finder, remover, saver } from "./statements";

const MOST_LISTS_KEPT = 16;

export function handoffQueries(db: Database) {
  const { summary, data, artifacts } = handoffs;
  const { id, key, title, status, detail, endedAt } = cards;
  const results = () =>
    db
      .select({ id, key, title, status, detail, endedAt, summary, data, artifacts })
      .from(cards)
      .leftJoin(handoffs, eq(handoffs.cardId, cards.id));
  const hasResult = (scope: SQL | undefined) =>
    and(scope, inArray(status, ["done", "failed", "cancelled"]), eq(cards.surplus, false));
  const planned = isNull(cards.parentId);
  const before = lt(cards.position, given("position"));

  const ofPrerequisites = results()
    .innerJoin(dependencies, eq(dependencies.afterId, cards.id))
    .where(matches(dependencies.cardId, "id"))
    .orderBy(sql`${dependencies}.rowid`)
    .prepare();
  const standings = db
    .select({ id, status, endedAt })
    .from(cards)
    .innerJoin(dependencies, eq(dependencies.afterId, cards.id))
    .where(matches(dependencies.cardId, "id"))
    .prepare();
  const ofPhase = results()
    .innerJoin(phases, eq(phases.id, cards.phaseId))
    .where(hasResult(and(planned, matches(phases.swarmId, "swarmId"), matches(phases.position, "position"))))
    .orderBy(cards.position)
    .prepare();
  const ofCardBefore = results()
    .where(hasResult(and(planned, matches(cards.phaseId, "phaseId"), before)))
    .orderBy(desc(cards.position))
    .limit(1)
    .prepare();
  const ofTaskBefore = results()
    .innerJoin(batches, and(eq(batches.id, cards.batchId), eq(batches.mode, "sequential")))
    .where(hasResult(and(matches(cards.batchId, "batchId"), before)))
    .orderBy(desc(cards.position))
    .limit(1)
    .prepare();
  const childrenBy = (owner: typeof cards.parentId | typeof cards.batchId) => {
    const query = results().where(matches(owner, "id")).orderBy(cards.position).prepare();
    return (ownerId: string): Child[] => query.all({ id: ownerId }).map(childOf);
  };
  const phaseById = finder(db, phases, phases.id);
  const ofCard = matches(handoffs.cardId, "cardId");
  const byCard = db.select({ summary, data, artifacts }).from(handoffs).where(ofCard).prepare();
  const save = saver(db, handoffs, handoffs.cardId);
  const verify = db
    .update(handoffs)
    .set({ verifiedBy: sql`json_insert(${handoffs.verifiedBy}, '$[#]', ${given("kind")})` })
    .where(ofCard)
    .prepare();

  const cardById = finder(db, cards, cards.id);
  const parentOfMember = ({ role, parentId }: Card) => (role === null ? undefined : cardById(parentId));

  function sourcesOf(card: Card): Row[] {
    const { id, swarmId, phaseId, batchId, position } = card;
    const named = ofPrerequisites.all({ id });
    const parent = parentOfMember(card);
    if (parent) return [...sourcesOf(parent), ...named];
    if (named.length > 0) return named;
    if (batchId !== null) return ofTaskBefore.all({ batchId, position });
    const phase = phaseById(phaseId);
    if (!phase) return [];
    return [
      ...(phase.barrier && phase.position > 0 ? ofPhase.all({ swarmId, position: phase.position - 1 }) : []),
      ...(phase.mode === "sequential" ? ofCardBefore.all({ phaseId, position }) : []),
    ];
  }

  /** The input that has the list of a card with `each`. A loose card names it by its id. */
  function findSource({ each }: Card, sources: Row[]) {
    const named = (key: string) => sources.find((source) => source.key === key || source.id === key);
    const { key, path } = sourceOfItems(each ?? "", (each) => named(each) !== undefined);
    const source = each === null ? undefined : named(key);
    return source && { ...childOf(source), path };
  }

  /** By the id of a card with `each`: what its items get of its inputs, and how those stood when that was read. */
  const ofItems = new Map<string, { stamp: string; sources: Row[] }>();

  /** An item is not given the whole list, and the list is read once: else a thousand items would cost a million. */
  function sourcesOfItems(parent: Card): Row[] {
    const stamp = JSON.stringify([parent.each, standings.all({ id: parent.id })]);
    const known = ofItems.get(parent.id);
    if (known?.stamp === stamp) return known.sources;
    const whole = sourcesOf(parent);
    const list = findSource(parent, whole);
    const sources = whole.map((row) => (row.id === list?.id ? { ...row, data: without(list.data, list.path) } : row));
    if (ofItems.size >= MOST_LISTS_KEPT) ofItems.clear();
    ofItems.set(parent.id, { stamp, sources });
    return sources;
  }

  function inputsOf(card: Card): Input[] {
    const parent = card.role === "item" ? parentOfMember(card) : undefined;
    const sources = parent ? [...sourcesOfItems(parent), ...ofPrerequisites.all({ id: card.id })] : sourcesOf(card);
    return sources.map((source) => inputOf(childOf(source)));
  }

  return {
    sourceOfItems: (card: Card) => findSource(card, ofPrerequisites.all({ id: card.id })),
    /**
     * The handoffs of its `after` cards. With none: those of the phase that it waited for and, in a sequence, of the
     * card before it. A member has its parent's.
     */
    inputsOf,
    childrenOf: childrenBy(cards.parentId),
    ofBatch: childrenBy(cards.batchId),
    isInputOf: (card: Card, id: string) => sourcesOf(card).some((source) => source.id === id),
    /** Its worker's latest, whether or not that has stood up. */
    latestOf: (cardId: string): Handoff | undefined => byCard.get({ cardId }),
    save(cardId: string, handoff: Handoff): void {
      for (const [parentId, { stamp }] of ofItems) if (stamp.includes(cardId)) ofItems.delete(parentId);
      save({ cardId, ...handoff, verifiedBy: [] });
    },
    remove: remover(db, handoffs, handoffs.cardId),
    updateVerifiedBy: (cardId: string, kind: Verification["kind"]) => void verify.run({ cardId, kind }),
  };
}

type Row = Pick<Card, "id" | "key" | "title" | "status" | "detail" | "endedAt"> & {
  [Field in keyof Handoff]: Handoff[Field] | null;
};

function childOf({ detail, summary, data, artifacts, ...card }: Row): Child {
  if (card.status !== "done")
    return { ...card, ...handoffOf(hasEnded(card.status) ? (detail ?? "It was cancelled.") : "") };
  return { ...card, summary: summary ?? "", data: data ?? null, artifacts: artifacts ?? [] };
}

function inputOf({ key: from, status, summary, data, artifacts }: Child): Input {
  return { from, status: status === "failed" || status === "cancelled" ? status : "done", summary, data, artifacts };
}

function without(data: unknown, [field, ...rest]: string[]): unknown {
  if (typeof data !== "object" || data === null || Array.isArray(data)) return data;
  const entries = Object.entries(data).filter(([key]) => key !== field || rest.length > 0);
  return entries.length === 0
    ? null
    : Object.fromEntries(entries.map(([key, value]) => [key, key === field ? without(value, rest) : value]));
}
