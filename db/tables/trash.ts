import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Actor } from "../../lib/board/event";
import type { Remnant, TrashKind } from "../../lib/board/trash";
import { boolean, json, word } from "./columns";

/** What was deleted lately. It has no foreign keys, since what a thing belonged to may be in here too. */
export const trash = sqliteTable(
  "trash",
  {
    id: text().primaryKey(),
    kind: word<TrashKind>(),
    name: text().notNull(),
    title: text(),
    swarmId: text(),
    holder: text(),
    follows: text(),
    precedes: text(),
    replaced: boolean(),
    deletedBy: json<Actor>(),
    deletedAt: integer().notNull(),
    remnant: json<Remnant>(),
  },
  (table) => [index("trash_by_holder").on(table.holder), index("trash_by_age").on(table.deletedAt)],
);
