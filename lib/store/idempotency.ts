import { and } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { idempotencyKeys as keys } from "../../db/schema";
import { everyColumn, matches } from "./placeholders";

export function idempotencyQueries(db: Database) {
  const byKey = db
    .select()
    .from(keys)
    .where(and(matches(keys.caller, "caller"), matches(keys.key, "key")))
    .prepare();
  const insert = db.insert(keys).values(everyColumn(keys)).prepare();
  return {
    find: (caller: string, key: string) => byKey.get({ caller, key }),
    insert: (row: typeof keys.$inferSelect) => void insert.run(row),
  };
}
