import { eq } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { commits } from "../../db/schema";
import { columns, everyColumn, given } from "./placeholders";

export type Commits = typeof commits.$inferSelect;

export function commitQueries(db: Database) {
  const byCard = db
    .select()
    .from(commits)
    .where(eq(commits.cardId, given("id")))
    .prepare();
  const save = db
    .insert(commits)
    .values(everyColumn(commits))
    .onConflictDoUpdate({ target: commits.cardId, set: columns("base", "head") })
    .prepare();
  return {
    ofCard: (id: string): Commits | undefined => byCard.get({ id }),
    save: (row: Commits) => void save.run(row),
  };
}
