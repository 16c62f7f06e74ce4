import { getTableColumns, getTableName, or, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { feedback, firings, handoffs, messages, notes } from "../../db/schema";
import type { Belongings } from "../board/trash";
import { matches } from "./placeholders";

/** The rows that the database deletes along with a thing, read and written back whole. */
export function belongingQueries(db: Database) {
  function of(...links: [SQLiteTable, ...SQLiteColumn[]][]) {
    const tables = links.map(([table, ...columns]) => {
      const owned = or(...columns.map((column) => matches(column, "owner")));
      const rows = db.select(getTableColumns(table)).from(table).where(owned).orderBy(sql`rowid`).prepare();
      return { table, name: getTableName(table), rows };
    });
    return {
      read: (owner: string): Belongings =>
        Object.fromEntries(tables.map(({ name, rows }) => [name, rows.all({ owner })])),
      /** The rows are numbered anew, in their order, because their numbers may have been given to others. */
      insert(belongings: Belongings): void {
        for (const { table, name } of tables)
          for (const { id: _, ...row } of belongings[name] ?? []) db.insert(table).values(row).run();
      },
    };
  }
  return {
    /** Of one that has never run. */
    ofCard: of(
      [feedback, feedback.cardId],
      [handoffs, handoffs.cardId],
      [notes, notes.cardId],
      [messages, messages.toId],
    ),
    ofSchedule: of([firings, firings.schedule]),
  };
}
