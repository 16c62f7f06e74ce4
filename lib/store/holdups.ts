import { desc, isNull } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { events, holdups } from "../../db/schema";
import type { Holdup } from "../board/ledger";
import type { Swarm } from "../board/swarm";
import { matches } from "./placeholders";
import { inserter, lister } from "./statements";

export function holdupQueries(db: Database) {
  const bySwarm = lister(db, holdups, holdups.swarmId);
  const shared = db.select().from(holdups).where(isNull(holdups.swarmId)).orderBy(holdups.id).prepare();
  const [lastEvent, lastHoldup] = [events, holdups].map((table) =>
    db
      .select({ at: table.at })
      .from(table)
      .where(matches(table.swarmId, "id"))
      .orderBy(desc(table.id))
      .limit(1)
      .prepare(),
  );
  return {
    /** Each subject's are oldest first. */
    ofSwarm({ id, loose }: Pick<Swarm, "id" | "loose">): Holdup[] {
      const own = bySwarm(id);
      // An imported loose card brings its own record of the shared queues, which this home's only continues.
      const latest = new Map(own.map(({ subject, at }) => [subject, at]));
      return [...own, ...(loose ? shared.all().filter(({ subject, at }) => at > (latest.get(subject) ?? -1)) : [])];
    },
    /** The last moment at which a server is known to have seen to the swarm. */
    lastRecordAt: (id: string): number => Math.max(lastEvent?.get({ id })?.at ?? 0, lastHoldup?.get({ id })?.at ?? 0),
    insert: inserter(db, holdups),
  };
}
