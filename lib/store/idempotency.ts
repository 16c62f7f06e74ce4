import { and } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { idempotencyKeys as keys } from "../../db/schema";
import { matches } from "./placeholders";
import { inserter } from "./statements";

export function idempotencyQueries(db: Database) {
  const byKey = db
    .select()
    .from(keys)
    .where(and(matches(keys.caller, "caller"), matches(keys.key, "key")))
    .prepare();
  return {
    find: (caller: string, key: string) => byKey.get({ caller, key }),
    insert: inserter(db, keys),
  };
}
