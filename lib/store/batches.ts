import { and, eq, notInArray } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { batches, cards, runs } from "../../db/schema";
import { matches } from "./placeholders";
import { finder, inserter, lister, updater } from "./statements";

export function batchQueries(db: Database) {
  const handOver = updater(db, batches, matches(batches.id, "id"), ["runId"]);
  const openChildren = db
    .select({ id: cards.id })
    .from(cards)
    .innerJoin(batches, eq(batches.id, cards.batchId))
    .innerJoin(runs, eq(runs.id, batches.runId))
    .where(and(matches(runs.claimedBy, "name"), notInArray(cards.status, ["done", "failed", "cancelled"])))
    .prepare();
  return {
    /** The ids of the cards that have not ended, among those delegated by the runs that this token claimed. */
    openChildrenUnder: (name: string): string[] => openChildren.all({ name }).map(({ id }) => id),
    find: finder(db, batches, batches.id),
    ofParent: lister(db, batches, batches.parentId),
    insert: inserter(db, batches),
    updateRun: (id: string, runId: string) => void handOver({ id, runId }),
  };
}
