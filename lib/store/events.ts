import { and, desc, gt, inArray, lte, ne, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { events } from "../../db/schema";
import type { Event } from "../board/event";
import { compileWrite } from "./compile";
import { everyColumn, given, matches } from "./placeholders";

export const EVENTS_PER_PAGE = 500;

/** SQLite keeps this count, and it stays as it is when events are pruned. */
export const LAST_EVENT_ID = sql<number>`coalesce((select seq from sqlite_sequence where name = 'events'), 0)`;

/** The history that an import has staged lies beyond the last id, so every query across swarms needs this condition. */
export const HAS_HAPPENED = lte(events.id, LAST_EVENT_ID);

export function eventQueries(db: Database) {
  const page = (scope?: SQL) =>
    db
      .select()
      .from(events)
      .where(and(gt(events.id, given("after")), HAS_HAPPENED, scope))
      .orderBy(events.id)
      .limit(EVENTS_PER_PAGE)
      .prepare();
  const ofAll = page();
  const ofSwarm = page(matches(events.swarmId, "swarmId"));
  const last = db.select({ id: LAST_EVENT_ID }).from(sql`(select 1)`).prepare();
  const insert = compileWrite(db, db.insert(events).values({ ...everyColumn(events), id: sql`${LAST_EVENT_ID} + 1` }));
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
  const since = and(gt(events.id, given("after")), HAS_HAPPENED);
  const swarmsSince = db.selectDistinct({ id: events.swarmId }).from(events).where(since).prepare();
  const kind = sql<string>`substr(${events.type}, 1, instr(${events.type}, '.') - 1)`;
  const namesSince = db
    .selectDistinct({ name: sql<string>`${kind} || ' ' || (${events.data} ->> 'name')` })
    .from(events)
    .where(and(since, inArray(kind, ["board", "plan", "schedule", "template"])))
    .prepare();
  return {
    /** The ids of the swarms that have an event after this one. */
    swarmsChangedAfter: (after: number) => new Set(swarmsSince.all({ after }).map(({ id }) => id)),
    /** Likewise the boards, saved plans, schedules and templates, each as in `board main`. */
    namesChangedAfter: (after: number) => namesSince.all({ after }).map(({ name }) => name),
    pageAfter: (after: number, swarmId?: string): Event[] => (swarmId ? ofSwarm : ofAll).all({ after, swarmId }),
    /** Newest first. */
    ofType: (type: Event["type"], swarmId: string, cardId: string | null = null): Event[] =>
      ofType.all({ type, swarmId, cardId }),
    /** Oldest first. */
    ofCard: ({ id, swarmId }: { id: string; swarmId: string }) => ofCard.all({ id, swarmId }),
    lastId: () => last.get()?.id ?? 0,
    insert: (event: Omit<Event, "id">) => void insert(event),
  };
}
