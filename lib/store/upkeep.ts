import {
  and,
  desc,
  eq,
  inArray,
  isNotNull,
  isNull,
  lt,
  lte,
  max,
  ne,
  notExists,
  notInArray,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { cards, deliveries, dependencies, events, holdups, returns, runs, swarms } from "../../db/schema";
import type { Event } from "../board/event";
import type { Prunable } from "../board/retention";
import { OVER } from "../board/swarm";
import { among, given, matches } from "./placeholders";
import { saver } from "./statements";

/** They say who may undo a link, and when a card's count of messages began. */
const RELIED_ON: Event["type"][] = ["card.created", "card.linked", "card.retried"];
/** These come for as long as a server runs, and belong to no swarm. */
const ROUTINE: Event["type"][] = ["webhook.attempted", "schedule.fired"];
/** A commit that deletes more would hold up the dispatcher. */
export const ROWS_AT_ONCE = 5000;

/** What every age counts from: the swarm's end, or its return if that came later. It is null until the swarm has ended. */
const IDLE_SINCE = sql`max(${swarms.settledAt}, coalesce((select ${returns.at} from ${returns} where ${returns.swarmId} = ${swarms.id}), 0))`;

export function shelfQueries(db: Database) {
  const earlier = alias(cards, "earlier");
  const openLinks = (own: typeof cards | typeof earlier, other: typeof cards | typeof earlier, shelved: boolean) =>
    db
      .select({ swarmId: swarms.id, key: other.key })
      .from(dependencies)
      .innerJoin(cards, eq(cards.id, dependencies.cardId))
      .innerJoin(earlier, eq(earlier.id, dependencies.afterId))
      .innerJoin(swarms, eq(swarms.id, other.swarmId))
      .where(
        and(
          matches(own.swarmId, "id"),
          ne(other.swarmId, given("id")),
          ne(cards.status, "done"),
          ne(earlier.status, "done"),
          (shelved ? isNotNull : isNull)(swarms.shelvedAt),
        ),
      )
      .prepare();
  const [waiters, awaited] = [openLinks(earlier, cards, false), openLinks(cards, earlier, true)];
  const shelvedAt = db
    .select({ title: swarms.title })
    .from(swarms)
    .where(and(matches(swarms.id, "id"), isNotNull(swarms.shelvedAt)))
    .prepare();
  const live = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(matches(runs.swarmId, "id"), isNull(runs.outcome)))
    .prepare();
  const due = db
    .select({ id: swarms.id })
    .from(swarms)
    .where(and(isNull(swarms.shelvedAt), inArray(swarms.status, OVER), lte(IDLE_SINCE, given("before"))))
    .orderBy(desc(sql`rowid`))
    .prepare();
  return {
    /** Nothing, unless the swarm is shelved. */
    titleOf: (id: string) => shelvedAt.get({ id })?.title,
    /** The cards of swarms in use that wait for one of this swarm's. */
    waitersOn: (id: string) => waiters.all({ id }),
    /** The shelved cards that this swarm's wait for. */
    awaitedBy: (id: string) => awaited.all({ id }),
    hasLiveRun: (id: string) => live.get({ id }) !== undefined,
    /** Newest first, since a card comes after those that it waits for. */
    overBefore: (before: number) => due.all({ before }).map(({ id }) => id),
  };
}

export function pruningQueries(db: Database) {
  const notDone = db
    .select({ id: cards.id })
    .from(cards)
    .where(and(eq(cards.swarmId, swarms.id), ne(cards.status, "done")));
  const isDue = and(
    lte(IDLE_SINCE, given("before")),
    sql`coalesce(${swarms.pruned} ->> ${given("what")}, -1) < ${IDLE_SINCE}`,
    or(isNotNull(swarms.shelvedAt), among(swarms.id, "going"), and(eq(swarms.status, "done"), notExists(notDone))),
  );
  const dueAmong = (scope?: SQL) => db.select({ id: swarms.id }).from(swarms).where(and(scope, isDue)).prepare();
  const due = dueAmong();
  const stillDue = dueAmong(matches(swarms.id, "id"));
  const itsRuns = db
    .select({ id: runs.id, cardId: runs.cardId })
    .from(runs)
    .where(matches(runs.swarmId, "id"))
    .prepare();

  const ofSwarm = matches(events.swarmId, "id");
  const ofCards = and(ofSwarm, isNotNull(events.cardId), notInArray(events.type, RELIED_ON));
  const last = db
    .select({ id: max(events.id) })
    .from(events)
    .where(ofCards)
    .prepare();
  const everySwarm = db.select({ id: swarms.id }).from(swarms).prepare();
  const saveReturn = saver(db, returns, returns.swarmId);
  const rowsOf = (table: typeof events | typeof deliveries | typeof holdups, condition: SQL | undefined) => {
    const tally = db.select({ rows: sql<number>`count(*)` }).from(table).where(condition).prepare();
    const some = db.select({ place: sql`rowid` }).from(table).where(condition).limit(ROWS_AT_ONCE);
    const remove = db.delete(table).where(sql`rowid in ${some}`).prepare();
    return {
      count: (values: Record<string, unknown>) => tally.get(values)?.rows ?? 0,
      /** Returns how many went. */
      removeSome: (values: Record<string, unknown>) => remove.run(values).changes,
    };
  };
  return {
    /** The swarms that nothing can run in, that ended by then, and that still have this. Those that are `going` count as shelved. */
    due: (what: Prunable, before: number, going: string[]) =>
      due.all({ what, before, going: JSON.stringify(going) }).map(({ id }) => id),
    isDue: (id: string, what: Prunable, before: number) =>
      stillDue.get({ id, what, before, going: "[]" }) !== undefined,
    /** Has every age of these swarms count from then. */
    saveReturnOf(ids: string[], at: number): void {
      for (const swarmId of ids) saveReturn({ swarmId, at });
    },
    swarmIds: () => everySwarm.all().map(({ id }) => id),
    runsOf: (id: string) => itsRuns.all({ id }),
    lastCardEventOf: (id: string) => last.get({ id })?.id ?? 0,
    cardEvents: rowsOf(events, ofCards),
    holdups: rowsOf(holdups, matches(holdups.swarmId, "id")),
    routineEvents: rowsOf(
      events,
      and(
        isNull(events.swarmId),
        inArray(events.type, ROUTINE),
        lte(events.at, given("before")),
        lt(events.id, given("below")),
      ),
    ),
    deliveries: rowsOf(deliveries, and(isNull(deliveries.nextAt), lte(deliveries.createdAt, given("before")))),
  };
}
