import { and, eq, exists, isNull, ne, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, commits, runs } from "../../db/schema";
import { matches } from "./placeholders";
import { finder, saver } from "./statements";

export function commitQueries(db: Database) {
  const merging = and(eq(runs.cardId, cards.id), eq(runs.stage, "merging"), eq(runs.outcome, "handed_off"));
  const merged = exists(db.select({ id: runs.id }).from(runs).where(merging));
  const changing = db
    .select({ id: cards.id, merged: sql`${merged}`.mapWith(Boolean) })
    .from(cards)
    .innerJoin(commits, eq(commits.cardId, cards.id))
    .where(
      and(
        matches(cards.swarmId, "id"),
        eq(cards.status, "done"),
        isNull(cards.parentId),
        ne(commits.base, commits.head),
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
    /** False for a card that was marked done with its work left out. */
    wasMerged: (cardId: string): boolean => byMerge.get({ id: cardId }) !== undefined,
    /** Of a swarm's done cards that changed something. A child's work counts as its parent's. */
    countOfSwarm(swarmId: string): { merged: number; notTaken: number } {
      const done = changing.all({ id: swarmId });
      const notTaken = done.filter((card) => !card.merged).length;
      return { merged: done.length - notTaken, notTaken };
    },
    save: saver(db, commits, commits.cardId),
  };
}
