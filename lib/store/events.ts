import { and, desc, gt, max, ne, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { events } from "../../db/schema";
import type { Event } from "../board/event";
import { given, matches } from "./placeholders";
import { inserter } from "./statements";

export const EVENTS_PER_PAGE = 500;

export function eventQueries(db: Database) {
  const page = (scope?: SQL) =>
    db
      .select()
      .from(events)
      .where(and(gt(events.id, given("after")), scope))
      .orderBy(events.id)
      .limit(EVENTS_PER_PAGE)
      .prepare();
  const ofAll = page();
  const ofSwarm = page(matches(events.swarmId, "swarmId"));
  const last = db
    .select({ id: max(events.id) })
    .from(events)
    .prepare();
  const ofType = db
    .select()
    .from(events)
    .where(
      and(
        matches(events.swarmId, "swarmId"),
        matches(events.type, "type"),
        sql`${events.cardId} is ${given("cardId")}`,
      ),
    )
    .orderBy(desc(events.id))
    .prepare();
  const ofCard = db
    .select({ type: events.type, data: events.data })
    .from(events)
    .where(and(matches(events.swarmId, "swarmId"), matches(events.cardId, "id"), ne(events.type, "run.metered")))
    .orderBy(events.id)
    .prepare();
  const subjects = db
    .selectDistinct({
      swarmId: events.swarmId,
      board: sql<string | null>`iif(${events.type} like 'board.%', ${events.data} ->> 'name', null)`,
    })
    .from(events)
    .where(gt(events.id, given("after")))
    .prepare();
  return {
    /** The ids of the swarms, and the names of the boards, that have an event after this one. */
    changedAfter: (after: number) =>
      new Set(subjects.all({ after }).flatMap(({ swarmId, board }) => swarmId ?? board ?? [])),
    pageAfter: (after: number, swarmId?: string): Event[] => (swarmId ? ofSwarm : ofAll).all({ after, swarmId }),
    /** Newest first. */
    ofType: (type: Event["type"], swarmId: string, cardId: string | null = null): Event[] =>
      ofType.all({ type, swarmId, cardId }),
    /** Oldest first. */
    ofCard: ({ id, swarmId }: { id: string; swarmId: string }) => ofCard.all({ id, swarmId }),
    lastId: () => last.get()?.id ?? 0,
    insert: inserter(db, events),
  };
}
