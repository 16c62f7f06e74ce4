import { and, eq } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { permissions } from "../../db/schema";
import { everyColumn, given } from "./placeholders";

export function permissionQueries(db: Database) {
  const about = and(eq(permissions.cardId, given("cardId")), eq(permissions.action, given("action")));
  const find = db.select().from(permissions).where(about).prepare();
  const insert = db.insert(permissions).values(everyColumn(permissions)).onConflictDoNothing().prepare();
  const forget = db
    .delete(permissions)
    .where(and(eq(permissions.cardId, given("cardId")), eq(permissions.allowed, false)))
    .prepare();
  return {
    /** Undefined if nobody has said. */
    isAllowed: (cardId: string, action: string) => find.get({ cardId, action })?.allowed,
    forgetDenials: (cardId: string) => void forget.run({ cardId }),
    insert: (row: typeof permissions.$inferSelect) => void insert.run(row),
  };
}
