import { and, eq, isNull, ne, or } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, commits } from "../../db/schema";
import { columns, everyColumn, matches } from "./placeholders";

type Commits = typeof commits.$inferSelect;

export function commitQueries(db: Database) {
  const byCard = db.select().from(commits).where(matches(commits.cardId, "id")).prepare();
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
  const save = db
    .insert(commits)
    .values(everyColumn(commits))
    .onConflictDoUpdate({ target: commits.cardId, set: columns("base", "head") })
    .prepare();
  return {
    ofCard: (id: string): Commits | undefined => byCard.get({ id }),
    /** Whether every done card of a swarm is on record as having changed nothing. */
    areEmpty: (swarmId: string): boolean => changing.get({ id: swarmId }) === undefined,
    save: (row: Commits) => void save.run(row),
  };
}
