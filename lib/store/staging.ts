import { and, desc, inArray, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, dependencies, holdups, stagedSwarms, swarms } from "../../db/schema";
import { DEFAULT_BOARD } from "../board/board";
import type { Event } from "../board/event";
import type { Swarm } from "../board/swarm";
import { matches } from "./placeholders";
import { inserter, remover, updater } from "./statements";

const CARDS_REMOVED_AT_ONCE = 100;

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

  // An event is news as soon as it is in its table, so those of an archive wait in one that only this connection has.
  sqlite.exec("create temp table staged_events (at, type, actor, swarm_id, card_id, data)");
  const insertEvent = sqlite.prepare("insert into staged_events values (?, ?, ?, ?, ?, ?)");
  const copyEvents = sqlite.prepare(
    "insert into events (at, type, actor, swarm_id, card_id, data) select * from staged_events order by rowid",
  );
  const clearEvents = sqlite.prepare("delete from staged_events");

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
      removeLinks.run({ id });
      if (removeCards.run({ id }).changes > 0) return true;
      if (unmark(id) && removeSwarm(id)) removeHoldups.run({ id });
      return false;
    },
    insertEvent({ at, type, actor, swarmId, cardId, data }: Omit<Event, "id">): void {
      insertEvent.run(at, type, JSON.stringify(actor), swarmId, cardId, JSON.stringify(data));
    },
    saveEvents: () => void copyEvents.run(),
    removeEvents: () => void clearEvents.run(),
  };
}
