import {
  and,
  eq,
  gt,
  inArray,
  isNotNull,
  isNull,
  lt,
  lte,
  ne,
  notExists,
  notInArray,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import { alias, type SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { cards, deliveries, dependencies, events, holdups, inputLists, returns, runs, swarms } from "../../db/schema";
import type { Event } from "../board/event";
import type { Prunable } from "../board/retention";
import { OVER } from "../board/swarm";
import { pager, ROWS_AT_ONCE } from "./pages";
import { among, given, isSet, matches } from "./placeholders";
import { saver } from "./statements";

/** They say who may undo a link, and when a card's count of messages began. */
const RELIED_ON: Event["type"][] = ["card.created", "card.linked", "card.retried"];
/** These come for as long as a server runs, and belong to no swarm. */
const ROUTINE: Event["type"][] = ["webhook.attempted", "schedule.fired"];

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
  // Only a loose card waits for a card of another swarm. A cross join keeps SQLite to this order.
  const looseWaiters = db
    .select({ swarmId: swarms.id, key: cards.key })
    .from(swarms)
    .crossJoin(cards)
    .crossJoin(dependencies)
    .crossJoin(earlier)
    .where(
      and(
        eq(swarms.loose, true),
        isNull(swarms.shelvedAt),
        ne(swarms.id, given("id")),
        eq(cards.swarmId, swarms.id),
        isNull(cards.parentId),
        ne(cards.status, "done"),
        eq(dependencies.cardId, cards.id),
        eq(earlier.id, dependencies.afterId),
        matches(earlier.swarmId, "id"),
        ne(earlier.status, "done"),
      ),
    )
    .prepare();
  const ifLarge = db
    .select({ position: cards.position })
    .from(cards)
    .where(matches(cards.swarmId, "id"))
    .limit(1)
    .offset(ROWS_AT_ONCE)
    .prepare();
  const shelvedAt = db
    .select({ title: swarms.title })
    .from(swarms)
    .where(and(matches(swarms.id, "id"), isNotNull(swarms.shelvedAt)))
    .prepare();
  // The plus sign has SQLite go through the few live runs, and not through all that the swarm has had.
  const live = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(matches(sql`+${runs.swarmId}`, "id"), isNull(runs.outcome)))
    .prepare();
  const isOver = and(isNull(swarms.shelvedAt), inArray(swarms.status, OVER), lte(IDLE_SINCE, given("before")));
  const over = pager<string>(db, swarms, swarms.id, { condition: isOver });
  return {
    /** Nothing, unless the swarm is shelved. */
    titleOf: (id: string) => shelvedAt.get({ id })?.title,
    /** The cards of swarms in use that wait for one of this swarm's. A large one has too many links to go through. */
    waitersOn: (id: string) => (ifLarge.get({ id }) ? looseWaiters : waiters).all({ id }),
    /** The shelved cards that this swarm's wait for. */
    awaitedBy: (id: string) => awaited.all({ id }),
    hasLiveRun: (id: string) => live.get({ id }) !== undefined,
    /** In pages, oldest first. */
    overBefore: (before: number) => over({ before }),
  };
}

export function pruningQueries(db: Database) {
  const notDone = db
    .select({ id: cards.id })
    .from(cards)
    .where(and(eq(cards.swarmId, swarms.id), ne(cards.status, "done")));
  const isOld = and(
    lte(IDLE_SINCE, given("before")),
    sql`coalesce(${swarms.pruned} ->> ${given("what")}, -1) < ${IDLE_SINCE}`,
  );
  const isStill = or(
    isNotNull(swarms.shelvedAt),
    sql`${given("going")}`,
    and(eq(swarms.status, "done"), notExists(notDone)),
  );
  const old = pager<string>(db, swarms, swarms.id, { condition: isOld });
  const due = db
    .select({ id: swarms.id })
    .from(swarms)
    .where(and(matches(swarms.id, "id"), isOld, isStill))
    .prepare();
  const itsRuns = pager<string>(db, runs, runs.id, { scope: matches(runs.swarmId, "id") });

  const briefed = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(matches(runs.id, "id"), isSet(runs.briefing)))
    .prepare();
  const clearBriefings = db.update(runs).set({ briefing: sql`null` }).where(among(runs.id, "ids")).prepare();

  const ofSwarm = matches(events.swarmId, "id");
  const isOfCard = and(isNotNull(events.cardId), notInArray(events.type, RELIED_ON));
  const since = db
    .select({ id: events.id })
    .from(events)
    .where(and(ofSwarm, gt(events.id, given("eventId")), isOfCard))
    .prepare();
  const everySwarm = db.select({ id: swarms.id }).from(swarms).prepare();
  const saveReturn = saver(db, returns, returns.swarmId);
  const rowsOf = (table: SQLiteTable, scope?: SQL, condition?: SQL) => {
    const remove = db
      .delete(table)
      .where(and(among(sql`rowid`, "places"), scope, condition))
      .prepare();
    return {
      /** In pages, each of which one commit can remove. */
      find: pager<number>(db, table, sql`rowid`, { scope, condition }),
      /** Passes over any that has changed since it was found, and returns how many went. */
      remove: (places: number[], values: Record<string, unknown>) =>
        remove.run({ ...values, places: JSON.stringify(places) }).changes,
    };
  };
  return {
    /** In pages: the swarms that ended by then, and that still have this. */
    old: (what: Prunable, before: number) => old({ what, before }),
    /** Whether it is one of those, and nothing can run in it. One that is `going` counts as shelved. */
    isDue: (id: string, what: Prunable, before: number, going = false) =>
      due.get({ id, what, before, going: Number(going) }) !== undefined,
    /** Has every age of these swarms count from then. */
    saveReturnOf(ids: string[], at: number): void {
      for (const swarmId of ids) saveReturn({ swarmId, at });
    },
    swarmIds: () => everySwarm.all().map(({ id }) => id),
    /** Their ids, in pages. */
    runsOf: (id: string) => itsRuns({ id }),
    hasBriefing: (id: string) => briefed.get({ id }) !== undefined,
    removeBriefingsOf: (ids: string[]) => void clearBriefings.run({ ids: JSON.stringify(ids) }),
    inputLists: rowsOf(inputLists, matches(inputLists.swarmId, "id")),
    hasCardEventAfter: (id: string, eventId: number) => since.get({ id, eventId }) !== undefined,
    cardEvents: rowsOf(events, ofSwarm, isOfCard),
    holdups: rowsOf(holdups, matches(holdups.swarmId, "id")),
    routineEvents: rowsOf(
      events,
      and(isNull(events.swarmId), lt(events.id, given("below"))),
      and(inArray(events.type, ROUTINE), lte(events.at, given("before"))),
    ),
    deliveries: rowsOf(
      deliveries,
      undefined,
      and(isNull(deliveries.nextAt), lte(deliveries.createdAt, given("before"))),
    ),
  };
}
