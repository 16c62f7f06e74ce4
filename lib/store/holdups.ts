import { isNull } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { holdups } from "../../db/schema";
import type { Holdup } from "../board/ledger";
import type { Swarm } from "../board/swarm";
import { inserter, lister } from "./statements";

export function holdupQueries(db: Database) {
  const bySwarm = lister(db, holdups, holdups.swarmId);
  const shared = db.select().from(holdups).where(isNull(holdups.swarmId)).orderBy(holdups.id).prepare();
  return {
    /** Each subject's are oldest first. */
    ofSwarm({ id, loose }: Swarm): Holdup[] {
      const own = bySwarm(id);
      // An imported loose card brings its own record of the shared queues, which this home's only continues.
      const latest = new Map(own.map(({ subject, at }) => [subject, at]));
      return [...own, ...(loose ? shared.all().filter(({ subject, at }) => at > (latest.get(subject) ?? -1)) : [])];
    },
    insert: inserter(db, holdups),
  };
}
