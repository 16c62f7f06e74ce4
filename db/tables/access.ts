import { primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

export const idempotencyKeys = sqliteTable(
  "idempotency_keys",
  {
    caller: text().notNull(),
    key: text().notNull(),
    requestHash: text().notNull(),
    /** The id of what the request made. */
    madeId: text().notNull(),
  },
  (table) => [primaryKey({ columns: [table.caller, table.key] })],
);
