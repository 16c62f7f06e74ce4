import { and, desc, eq, inArray, isNull, lt, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { batches, cards, dependencies, handoffs, phases } from "../../db/schema";
import type { StoredInput } from "../board/briefing";
import type { Card } from "../board/card";
import { sourceOfItems } from "../board/fan-out";
import { handoffOf } from "../board/handoff";
import type { Phase } from "../board/phase";
import { type Buildable, compileRead } from "./compile";
import { found } from "./found";
import { inPlaceOfResult, REVISION } from "./handoffs";
import { given, matches } from "./placeholders";
import { finder } from "./statements";

/** A card whose result another is given. Its artifacts are null if it has handed off nothing. */
interface Source extends Pick<Card, "id" | "key" | "status" | "detail"> {
  artifacts: string[] | null;
  revision: number;
}

/** Whose results a card is given. No query here reads a result's text. */
export function sourceQueries(db: Database, phaseById: (id: string) => Phase) {
  const { id, key, status, detail } = cards;
  const fields = { id, key, status, detail, artifacts: handoffs.artifacts, revision: REVISION };
  const all = () => db.select(fields).from(cards).leftJoin(handoffs, eq(handoffs.cardId, cards.id));
  const sources = (narrow: (query: ReturnType<typeof all>) => Buildable) =>
    compileRead(db, fields, () => narrow(all()));
  const hasResult = (scope: SQL | undefined) =>
    and(scope, inArray(status, ["done", "failed", "cancelled"]), eq(cards.surplus, false));
  const planned = isNull(cards.parentId);
  const before = lt(cards.position, given("position"));

  const ofPrerequisites = sources((query) =>
    query
      .innerJoin(dependencies, eq(dependencies.afterId, cards.id))
      .where(matches(dependencies.cardId, "id"))
      .orderBy(sql`${dependencies}.rowid`),
  );
  const ofPhase = sources((query) =>
    query.where(hasResult(and(planned, matches(cards.phaseId, "id")))).orderBy(cards.position),
  );
  const ofCardBefore = sources((query) =>
    query
      .where(hasResult(and(planned, matches(cards.phaseId, "phaseId"), before)))
      .orderBy(desc(cards.position))
      .limit(1),
  );
  const ofTaskBefore = sources((query) =>
    query
      .innerJoin(batches, and(eq(batches.id, cards.batchId), eq(batches.mode, "sequential")))
      .where(hasResult(and(matches(cards.batchId, "batchId"), before)))
      .orderBy(desc(cards.position))
      .limit(1),
  );
  const inPhase = sources((query) =>
    query.where(hasResult(and(planned, matches(id, "id"), matches(cards.phaseId, "phaseId")))),
  );
  const byId = sources((query) => query.where(matches(id, "id")));
  const phaseAt = db
    .select({ id: phases.id })
    .from(phases)
    .where(and(matches(phases.swarmId, "swarmId"), matches(phases.position, "position")))
    .prepare();
  const cardById = finder(db, cards, cards.id);

  /**
   * A card is given the results of its `after` cards. With none, it is given those of the phase that it waited for and, in a
   * sequence, of the card before it. A member has its parent's too. What it shares with others is only named here.
   */
  function of(card: Card): { parentId?: string; phaseId?: string; own: Source[] } {
    const { id, swarmId, phaseId, parentId, batchId, position } = card;
    const named = ofPrerequisites.all({ id });
    if (card.role !== null && parentId !== null) return { parentId, own: named };
    if (named.length > 0) return { own: named };
    if (batchId !== null) return { own: ofTaskBefore.all({ batchId, position }) };
    const phase = phaseById(phaseId);
    const earlier = phase.barrier && phase.position > 0 && phaseAt.get({ swarmId, position: phase.position - 1 });
    const own = phase.mode === "sequential" ? ofCardBefore.all({ phaseId, position }) : [];
    return earlier ? { phaseId: earlier.id, own } : { own };
  }

  function allOf(card: Card): Source[] {
    const { parentId, phaseId, own } = of(card);
    const parent = parentId && cardById(parentId);
    return [...(parent ? allOf(parent) : []), ...(phaseId ? ofPhase.all({ id: phaseId }) : []), ...own];
  }

  function includes(card: Card, id: string): boolean {
    const { parentId, phaseId, own } = of(card);
    const parent = parentId && cardById(parentId);
    if (own.some((source) => source.id === id)) return true;
    return parent ? includes(parent, id) : phaseId !== undefined && inPhase.get({ id, phaseId }) !== undefined;
  }

  return {
    of,
    allOf,
    includes,
    get: (id: string): Source => found(byId.get({ id }), "card", id),
    ofPhase: (id: string): Source[] => ofPhase.all({ id }),
    /** The card that has the list of one with `each`, and where in its data that is. A loose card names it by its id. */
    ofItems({ id, each }: Card) {
      const sources = each === null ? [] : ofPrerequisites.all({ id });
      const named = (key: string) => sources.find((source) => source.key === key || source.id === key);
      const { key, path } = sourceOfItems(each ?? "", (name) => named(name) !== undefined);
      const source = named(key);
      return source && { ...source, path };
    },
  };
}

export function inputFrom(source: Source): StoredInput {
  const { id: cardId, key: from, status, artifacts, revision } = source;
  if (status === "failed" || status === "cancelled") return { from, status, ...inPlaceOfResult(source) };
  return status === "done" && artifacts
    ? { from, cardId, revision, artifacts }
    : { from, status: "done", ...handoffOf("") };
}
