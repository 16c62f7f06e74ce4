import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import * as tables from "../../db/schema";
import { everyColumn, matches } from "./placeholders";

/** Whole rows of history, read and written as they stand: no write here has an event, a charge or a fact. */
export function archiveQueries(db: Database) {
  const { swarms, cards } = tables;
  const cardsOfSwarm = db.select({ id: cards.id }).from(cards).where(matches(cards.swarmId, "id"));
  const ofSwarm = (column: SQLiteColumn) => matches(column, "id");
  const ofCards = (column: SQLiteColumn) => sql`${column} in ${cardsOfSwarm}`;

  function rows<Table extends SQLiteTable>(table: Table, scope: SQL) {
    type Row = Table["$inferSelect"];
    const plain: SQLiteTable = table;
    const read = db.select(getTableColumns(plain)).from(plain).where(scope).orderBy(sql`rowid`).prepare();
    const insert = db.insert(plain).values(everyColumn(plain)).prepare();
    return {
      /** Oldest first. */
      ofSwarm: (id: string) => read.all({ id }) as Row[],
      /** Returns the number of the row, which is its id if it was given none. */
      add: (row: Row | Omit<Row, "id">) => Number(insert.run({ id: null, ...row }).lastInsertRowid),
    };
  }

  const onBoard = db.select().from(swarms).where(matches(swarms.board, "board")).orderBy(sql`rowid`).prepare();
  return {
    swarmsOn: (board: string) => onBoard.all({ board }),
    runs: rows(tables.runs, ofSwarm(tables.runs.swarmId)),
    requests: rows(tables.modelRequests, ofSwarm(tables.modelRequests.swarmId)),
    messages: rows(tables.messages, ofSwarm(tables.messages.swarmId)),
    notes: rows(tables.notes, ofSwarm(tables.notes.swarmId)),
    events: rows(tables.events, ofSwarm(tables.events.swarmId)),
    batches: rows(tables.batches, ofCards(tables.batches.parentId)),
    handoffs: rows(tables.handoffs, ofCards(tables.handoffs.cardId)),
    commits: rows(tables.commits, ofCards(tables.commits.cardId)),
    verifications: rows(tables.verifications, ofCards(tables.verifications.cardId)),
    feedback: rows(tables.feedback, ofCards(tables.feedback.cardId)),
    attachments: rows(tables.attachments, ofCards(tables.attachments.cardId)),
  };
}

/** The table and columns of the uniqueness that a write broke, if that is why it failed. */
export function clashIn(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return /^UNIQUE constraint failed: (.*)/.exec(error.message)?.[1] ?? clashIn(error.cause);
}
