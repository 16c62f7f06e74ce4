import { and, eq, isNull, ne, or } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, commits } from "../../db/schema";
import { matches } from "./placeholders";
import { finder, saver } from "./statements";

export function commitQueries(db: Database) {
  const changing = db
    .select({ id: cards.id })
    .from(cards)
    .leftJoin(commits, eq(commits.cardId, cards.id))
    .where(
      and(
        matches(cards.swarmId, "id"),
        eq(cards.status, "done"),
        or(isNull(commits.head), ne(commits.base, commits.head)),
      ),
    )
    .prepare();
  return {
    ofCard: finder(db, commits, commits.cardId),
    /** Whether every done card of a swarm is on record as having changed nothing. */
    areEmpty: (swarmId: string): boolean => changing.get({ id: swarmId }) === undefined,
    save: saver(db, commits, commits.cardId),
  };
}
