import { sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { batches } from "../../db/schema";
import type { Batch } from "../board/delegation";
import { columns, everyColumn, matches } from "./placeholders";

export function batchQueries(db: Database) {
  const hasId = matches(batches.id, "id");
  const byId = db.select().from(batches).where(hasId).prepare();
  const byParent = db.select().from(batches).where(matches(batches.parentId, "id")).orderBy(sql`rowid`).prepare();
  const insert = db.insert(batches).values(everyColumn(batches)).prepare();
  const handOver = db.update(batches).set(columns("runId")).where(hasId).prepare();
  return {
    find: (id: string): Batch | undefined => byId.get({ id }),
    ofParent: (id: string): Batch[] => byParent.all({ id }),
    insert: (batch: Batch) => void insert.run({ ...batch }),
    handOver: (id: string, runId: string) => void handOver.run({ id, runId }),
  };
}
