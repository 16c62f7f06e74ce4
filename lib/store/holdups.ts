import { isNull, type SQL } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { holdups } from "../../db/schema";
import type { Holdup } from "../board/ledger";
import type { Swarm } from "../board/swarm";
import { everyColumn, matches } from "./placeholders";

export function holdupQueries(db: Database) {
  const inOrder = (scope: SQL) => db.select().from(holdups).where(scope).orderBy(holdups.id).prepare();
  const bySwarm = inOrder(matches(holdups.swarmId, "id"));
  const shared = inOrder(isNull(holdups.swarmId));
  const insert = db.insert(holdups).values(everyColumn(holdups)).prepare();
  return {
    /** Each subject's are oldest first. */
    ofSwarm({ id, loose }: Swarm): Holdup[] {
      const own = bySwarm.all({ id });
      // An imported loose card brings its own record of the shared queues, which this home's only continues.
      const latest = new Map(own.map(({ subject, at }) => [subject, at]));
      return [...own, ...(loose ? shared.all().filter(({ subject, at }) => at > (latest.get(subject) ?? -1)) : [])];
    },
    insert: (holdup: Holdup) => void insert.run({ ...holdup, id: null }),
  };
}
