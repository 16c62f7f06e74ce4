import { and, eq, exists, inArray, isNull, ne, or, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { cards, commits, runs } from "../../db/schema";
import { matches } from "./placeholders";
import { finder, saver } from "./statements";

export function commitQueries(db: Database) {
  const dropped = alias(commits, "dropped");
  const droppedAt = db.select({ at: dropped.droppedAt }).from(dropped).where(eq(dropped.cardId, cards.id));
  const sinceDrop = sql`${runs.endedAt} > coalesce(${droppedAt}, -1)`;
  const merging = and(eq(runs.cardId, cards.id), eq(runs.stage, "merging"), eq(runs.outcome, "handed_off"), sinceDrop);
  const merged = exists(db.select({ id: runs.id }).from(runs).where(merging));
  const changing = db
    .select({ endedAt: cards.endedAt, merged: sql`${merged}`.mapWith(Boolean) })
    .from(cards)
    .innerJoin(commits, eq(commits.cardId, cards.id))
    .where(
      and(
        matches(cards.swarmId, "id"),
        eq(cards.status, "done"),
        or(isNull(cards.parentId), inArray(cards.role, ["item", "winner"])),
        ne(sql`coalesce(${commits.origin}, ${commits.base})`, commits.head),
      ),
    )
    .prepare();
  const byMerge = db
    .select({ id: cards.id })
    .from(cards)
    .where(and(matches(cards.id, "id"), merged))
    .prepare();
  return {
    ofCard: finder(db, commits, commits.cardId),
    /** False for a card that was marked done with its work left out, or whose work has been dropped. */
    wasMerged: (cardId: string): boolean => byMerge.get({ id: cardId }) !== undefined,
    /** Of a swarm's done cards that changed something, `recent` being those merged after a time. A delegated child's work counts as its parent's. */
    countOfSwarm(swarmId: string, since = 0): { merged: number; notTaken: number; recent: number } {
      const done = changing.all({ id: swarmId });
      const notTaken = done.filter((card) => !card.merged).length;
      const recent = done.filter(({ merged, endedAt }) => merged && (endedAt ?? 0) > since).length;
      return { merged: done.length - notTaken, notTaken, recent };
    },
    save: saver(db, commits, commits.cardId),
  };
}
