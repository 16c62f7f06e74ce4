import { and, desc, eq, inArray, lt, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, dependencies, handoffs, phases } from "../../db/schema";
import type { Input } from "../board/briefing";
import type { Card } from "../board/card";
import { type Handoff, handoffOf } from "../board/handoff";
import { everyColumn, given } from "./placeholders";

export function handoffQueries(db: Database) {
  const { summary, data, artifacts } = handoffs;
  const results = () =>
    db
      .select({ id: cards.id, key: cards.key, status: cards.status, detail: cards.detail, summary, data, artifacts })
      .from(cards)
      .leftJoin(handoffs, eq(handoffs.cardId, cards.id));
  const hasResult = (scope: SQL | undefined) =>
    and(scope, inArray(cards.status, ["done", "failed", "cancelled"]), eq(cards.surplus, false));

  const ofPrerequisites = results()
    .innerJoin(dependencies, eq(dependencies.afterId, cards.id))
    .where(eq(dependencies.cardId, given("id")))
    .orderBy(sql`${dependencies}.rowid`)
    .prepare();
  const ofPhase = results()
    .innerJoin(phases, eq(phases.id, cards.phaseId))
    .where(hasResult(and(eq(phases.swarmId, given("swarmId")), eq(phases.position, given("position")))))
    .orderBy(cards.position)
    .prepare();
  const ofCardBefore = results()
    .where(hasResult(and(eq(cards.phaseId, given("phaseId")), lt(cards.position, given("position")))))
    .orderBy(desc(cards.position))
    .limit(1)
    .prepare();
  const phaseById = db
    .select()
    .from(phases)
    .where(eq(phases.id, given("id")))
    .prepare();
  const insert = db.insert(handoffs).values(everyColumn(handoffs)).prepare();

  function sourcesOf({ id, swarmId, phaseId, position }: Card) {
    const named = ofPrerequisites.all({ id });
    const phase = phaseById.get({ id: phaseId });
    if (named.length > 0 || !phase) return named;
    return [
      ...(phase.barrier ? ofPhase.all({ swarmId, position: phase.position - 1 }) : []),
      ...(phase.mode === "sequential" ? ofCardBefore.all({ phaseId, position }) : []),
    ];
  }

  return {
    /**
     * The handoffs of its `after` cards. With none: those of the phase that it waited for and, in a sequence, of the
     * card before it.
     */
    inputsOf: (card: Card): Input[] =>
      sourcesOf(card).map(({ key: from, status, detail, summary, data, artifacts }) =>
        status === "failed" || status === "cancelled"
          ? { from, status, ...handoffOf(detail ?? "It was cancelled.") }
          : { from, status: "done", summary: summary ?? "", data: data ?? null, artifacts: artifacts ?? [] },
      ),
    isInputOf: (card: Card, id: string) => sourcesOf(card).some((source) => source.id === id),
    insert: (cardId: string, handoff: Handoff) => void insert.run({ cardId, ...handoff }),
  };
}
