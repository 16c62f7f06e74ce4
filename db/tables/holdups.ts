import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { HoldupCause } from "../../lib/board/ledger";

/** Like events, these are history, and have no foreign keys. */
export const holdups = sqliteTable(
  "holdups",
  {
    id: integer().primaryKey(),
    swarmId: text(),
    subject: text().notNull(),
    cause: text().$type<HoldupCause>(),
    at: integer().notNull(),
  },
  (table) => [index("holdups_by_swarm").on(table.swarmId)],
);
