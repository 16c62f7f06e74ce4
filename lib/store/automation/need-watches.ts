import { isNotNull } from "drizzle-orm";
import type { Database } from "../../../db/connection";
import { needWatches } from "../../../db/schema";
import type { NeedWatch } from "../../board/webhook";
import { columns, everyColumn, matches } from "../placeholders";

export function needWatchQueries(db: Database) {
  const ofSwarm = matches(needWatches.swarmId, "swarmId");
  const bySwarm = db.select().from(needWatches).where(ofSwarm).prepare();
  const awaited = db
    .select()
    .from(needWatches)
    .where(isNotNull(needWatches.lookAt))
    .orderBy(needWatches.lookAt)
    .prepare();
  const save = db
    .insert(needWatches)
    .values(everyColumn(needWatches))
    .onConflictDoUpdate({ target: needWatches.swarmId, set: columns("told", "quietUntil", "lookAt") })
    .prepare();
  const remove = db.delete(needWatches).where(ofSwarm).prepare();
  return {
    find: (swarmId: string): NeedWatch | undefined => bySwarm.get({ swarmId }),
    /** Those with a look to come, soonest first. */
    awaited: (): NeedWatch[] => awaited.all(),
    save: (watch: NeedWatch) => void save.run({ ...watch }),
    remove: (swarmId: string) => void remove.run({ swarmId }),
  };
}
