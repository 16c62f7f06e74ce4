import { integer, primaryKey, real, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Token } from "../../lib/board/token";
import { belongsTo, boolean, json, word } from "./columns";

/** A revoked token keeps its row, and so its name. */
export const tokens = sqliteTable("tokens", {
  name: text().primaryKey(),
  role: word<Token["role"]>(),
  hash: text().notNull().unique(),
  boards: json<Token["boards"]>(),
  profiles: json<Token["profiles"]>(),
  budgetTokens: integer(),
  budgetUsd: real(),
  linkExpiresAt: integer(),
  createdAt: integer().notNull(),
  revokedAt: integer(),
  doubted: boolean().default(false),
});

/** A running total for each token, so that checking its budget does not get slower as its swarms pile up. */
export const dailySpending = sqliteTable(
  "daily_spending",
  {
    name: belongsTo(() => tokens.name),
    day: integer().notNull(),
    tokens: integer().notNull(),
    usd: real().notNull(),
  },
  (table) => [primaryKey({ columns: [table.name, table.day] })],
);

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
