import { and, eq, getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import * as tables from "../../db/schema";
import { given, matches } from "./placeholders";
import { isPublished } from "./staging";
import { inserter } from "./statements";

/** Whole rows of history, read and written as they stand: no write here has an event, a charge or a fact. */
export function archiveQueries(db: Database) {
  const { swarms, cards } = tables;
  const cardsOfSwarm = db.select({ id: cards.id }).from(cards).where(matches(cards.swarmId, "id"));
  const ofSwarm = (column: SQLiteColumn) => matches(column, "id");
  const ofCards = (column: SQLiteColumn) => sql`${column} in ${cardsOfSwarm}`;

  const onBoard = db
    .select({ id: swarms.id })
    .from(swarms)
    .where(and(matches(swarms.board, "board"), isPublished(swarms.id)))
    .orderBy(sql`rowid`)
    .prepare();

  const cardOnBoard = db
    .select({ position: cards.position })
    .from(swarms)
    .innerJoin(cards, eq(cards.swarmId, swarms.id))
    .where(matches(swarms.board, "board"))
    .limit(1)
    .offset(given("count"))
    .prepare();

  function rows<Table extends SQLiteTable>(table: Table, scope: SQL) {
    const plain: SQLiteTable = table;
    const read = db.select(getTableColumns(plain)).from(plain).where(scope).orderBy(sql`rowid`).prepare();
    return {
      /** Oldest first. */
      ofSwarm: (id: string) => read.all({ id }) as Table["$inferSelect"][],
      insert: inserter(db, table),
    };
  }

  return {
    swarmIdsOn: (board: string) => onBoard.all({ board }).map(({ id }) => id),
    hasMoreCardsThan: (board: string, count: number) => cardOnBoard.get({ board, count }) !== undefined,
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
