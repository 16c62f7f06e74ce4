import { and, eq } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { permissions } from "../../db/schema";
import { everyColumn, matches } from "./placeholders";

export function permissionQueries(db: Database) {
  const about = and(matches(permissions.cardId, "cardId"), matches(permissions.action, "action"));
  const find = db.select().from(permissions).where(about).prepare();
  const insert = db.insert(permissions).values(everyColumn(permissions)).onConflictDoNothing().prepare();
  const forget = db
    .delete(permissions)
    .where(and(matches(permissions.cardId, "cardId"), eq(permissions.allowed, false)))
    .prepare();
  return {
    /** Undefined if nobody has said. */
    isAllowed: (cardId: string, action: string) => find.get({ cardId, action })?.allowed,
    forgetDenials: (cardId: string) => void forget.run({ cardId }),
    insert: (row: typeof permissions.$inferSelect) => void insert.run(row),
  };
}
