import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Actor, Event } from "../../lib/board/event";
import { json, word } from "./columns";

/** Append-only, and free of foreign keys, so that history outlives what it is about. */
export const events = sqliteTable(
  "events",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    at: integer().notNull(),
    type: word<Event["type"]>(),
    actor: json<Actor>(),
    swarmId: text(),
    cardId: text(),
    data: json<Event["data"]>(),
  },
  (table) => [index("events_by_swarm").on(table.swarmId)],
);
