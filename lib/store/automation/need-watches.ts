import { isNotNull } from "drizzle-orm";
import type { Database } from "../../../db/connection";
import { needWatches } from "../../../db/schema";
import type { NeedWatch } from "../../board/webhook";
import { keyedQueries } from "../statements";

export function needWatchQueries(db: Database) {
  const awaited = db
    .select()
    .from(needWatches)
    .where(isNotNull(needWatches.lookAt))
    .orderBy(needWatches.lookAt)
    .prepare();
  return {
    ...keyedQueries(db, needWatches, needWatches.swarmId),
    /** Those with a look to come, soonest first. */
    awaited: (): NeedWatch[] => awaited.all(),
  };
}
