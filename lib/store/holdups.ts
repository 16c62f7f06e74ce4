import { eq, isNull, type SQL } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { holdups } from "../../db/schema";
import type { Holdup } from "../board/ledger";
import type { Swarm } from "../board/swarm";
import { everyColumn, given } from "./placeholders";

export function holdupQueries(db: Database) {
  const inOrder = (scope: SQL) => db.select().from(holdups).where(scope).orderBy(holdups.id).prepare();
  const bySwarm = inOrder(eq(holdups.swarmId, given("id")));
  const shared = inOrder(isNull(holdups.swarmId));
  const insert = db.insert(holdups).values(everyColumn(holdups)).prepare();
  return {
    /** Each subject's are oldest first. */
    ofSwarm: ({ id, loose }: Swarm): Holdup[] => [...bySwarm.all({ id }), ...(loose ? shared.all() : [])],
    insert: (holdup: Holdup) => void insert.run({ ...holdup, id: null }),
  };
}
