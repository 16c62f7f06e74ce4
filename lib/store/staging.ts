import { and, desc, gt, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, dependencies, events, holdups, stagedSwarms, swarms } from "../../db/schema";
import { DEFAULT_BOARD } from "../board/board";
import type { Event } from "../board/event";
import type { Swarm } from "../board/swarm";
import { LAST_EVENT_ID } from "./events";
import { matches } from "./placeholders";
import { inserter, remover, updater } from "./statements";

const CARDS_REMOVED_AT_ONCE = 100;
const EVENTS_REMOVED_AT_ONCE = 1000;

/** Every query that goes across swarms, and that takes in shelved ones, needs this condition. */
export function isPublished(swarmId: SQLWrapper): SQL {
  return sql`${swarmId} not in (select swarm_id from ${stagedSwarms})`;
}

/**
 * A swarm is stored in two steps, so that a large one can take many commits and still appear whole. While it is staged,
 * its own row is a stand-in: shelved, over, and of no board or directory in particular.
 */
export function stagingQueries(db: Database) {
  const sqlite = db.$client;
  const insert = inserter(db, swarms);
  const rewrite = updater(db, swarms, matches(swarms.id, "id"), [
    "board",
    "status",
    "dir",
    "policyId",
    "settledAt",
    "shelvedAt",
  ]);
  const [mark, unmark] = [inserter(db, stagedSwarms), remover(db, stagedSwarms, stagedSwarms.swarmId)];
  const all = db.select().from(stagedSwarms).prepare();
  const isStaged = sql`not ${isPublished(cards.swarmId)}`;
  // The last first, because a child comes after its parent.
  const some = db
    .select({ id: cards.id })
    .from(cards)
    .where(and(matches(cards.swarmId, "id"), isStaged))
    .orderBy(desc(cards.position))
    .limit(CARDS_REMOVED_AT_ONCE);
  const removeLinks = db.delete(dependencies).where(inArray(dependencies.afterId, some)).prepare();
  const removeCards = db.delete(cards).where(inArray(cards.id, some)).prepare();
  const removeHoldups = db.delete(holdups).where(matches(holdups.swarmId, "id")).prepare();
  const removeSwarm = remover(db, swarms, swarms.id);

  const insertEvent = inserter(db, events);
  const lastEventId = db.select({ id: LAST_EVENT_ID }).from(sql`(select 1)`).prepare();
  const setLastEventId = sqlite.prepare("update sqlite_sequence set seq = ? where name = 'events'");
  const someEvents = db
    .select({ id: events.id })
    .from(events)
    .where(and(matches(events.swarmId, "id"), gt(events.id, LAST_EVENT_ID)))
    .limit(EVENTS_REMOVED_AT_ONCE);
  const removeEvents = db.delete(events).where(inArray(events.id, someEvents)).prepare();

  return {
    ids: () => all.all().map(({ swarmId }) => swarmId),
    insert(swarm: Swarm): void {
      const nothing = { dir: null, policyId: null, settledAt: null };
      insert({ ...swarm, ...nothing, board: DEFAULT_BOARD, status: "cancelled", shelvedAt: 0 });
      mark({ swarmId: swarm.id });
    },
    /** Makes it what it is meant to be, for all to see. */
    save(swarm: Swarm): void {
      rewrite(swarm);
      unmark(swarm.id);
    },
    /** Returns false once nothing is left of it. */
    removeSome(id: string): boolean {
      if (removeEvents.run({ id }).changes > 0) return true;
      removeLinks.run({ id });
      if (removeCards.run({ id }).changes > 0) return true;
      if (unmark(id) && removeSwarm(id)) removeHoldups.run({ id });
      return false;
    },
    /** Their ids are yet to come, and they stay out of sight until the last id has passed them. */
    insertEvents(history: Event[]): void {
      const before = lastEventId.get()?.id;
      for (const event of history) insertEvent(event);
      setLastEventId.run(before);
    },
    updateLastEventId: (id: number) => void setLastEventId.run(id),
  };
}
