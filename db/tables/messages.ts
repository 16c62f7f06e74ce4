import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Actor } from "../../lib/board/event";
import { belongsTo, boolean, json } from "./columns";
import { cards, swarms } from "./graph";

export const messages = sqliteTable(
  "messages",
  {
    id: integer().primaryKey(),
    swarmId: belongsTo(() => swarms.id),
    fromId: belongsTo(() => cards.id),
    toId: belongsTo(() => cards.id),
    wantsReply: boolean(),
    at: integer().notNull(),
    deliveredAt: integer(),
    artifact: text(),
    text: text().notNull(),
  },
  (table) => [
    index("messages_by_swarm").on(table.swarmId),
    index("messages_by_sender").on(table.fromId),
    index("messages_by_recipient").on(table.toId),
  ],
);

export const notes = sqliteTable(
  "notes",
  {
    id: integer().primaryKey(),
    swarmId: belongsTo(() => swarms.id),
    cardId: text().references(() => cards.id, { onDelete: "cascade" }),
    author: json<Actor>(),
    at: integer().notNull(),
    text: text().notNull(),
  },
  (table) => [index("notes_by_swarm").on(table.swarmId), index("notes_by_card").on(table.cardId)],
);

export const attachments = sqliteTable(
  "attachments",
  {
    id: text().primaryKey(),
    cardId: belongsTo(() => cards.id),
    name: text().notNull(),
    path: text().notNull(),
    bytes: integer().notNull(),
    author: json<Actor>(),
    at: integer().notNull(),
  },
  (table) => [index("attachments_by_card").on(table.cardId)],
);
