import type { Database } from "../../db/connection";
import { batches } from "../../db/schema";
import { matches } from "./placeholders";
import { finder, inserter, lister, updater } from "./statements";

export function batchQueries(db: Database) {
  const handOver = updater(db, batches, matches(batches.id, "id"), ["runId"]);
  return {
    find: finder(db, batches, batches.id),
    ofParent: lister(db, batches, batches.parentId),
    insert: inserter(db, batches),
    updateRun: (id: string, runId: string) => void handOver({ id, runId }),
  };
}
