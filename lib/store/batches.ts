import { eq, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { batches } from "../../db/schema";
import type { Batch } from "../board/delegation";
import { columns, everyColumn, given } from "./placeholders";

export function batchQueries(db: Database) {
  const hasId = eq(batches.id, given("id"));
  const byId = db.select().from(batches).where(hasId).prepare();
  const byParent = db
    .select()
    .from(batches)
    .where(eq(batches.parentId, given("id")))
    .orderBy(sql`rowid`)
    .prepare();
  const insert = db.insert(batches).values(everyColumn(batches)).prepare();
  const handOver = db.update(batches).set(columns("runId")).where(hasId).prepare();
  return {
    find: (id: string): Batch | undefined => byId.get({ id }),
    ofParent: (id: string): Batch[] => byParent.all({ id }),
    insert: (batch: Batch) => void insert.run({ ...batch }),
    handOver: (id: string, runId: string) => void handOver.run({ id, runId }),
  };
}
