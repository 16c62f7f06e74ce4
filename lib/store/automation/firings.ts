import { and, desc, eq, getTableColumns, isNotNull, lt, type SQL } from "drizzle-orm";
import type { Database } from "../../../db/connection";
import { firings, swarms } from "../../../db/schema";
import { given, matches } from "../placeholders";
import { swarmStanding } from "../standing";
import { inserter } from "../statements";
import { type Paging, pageOf } from "./history";

export function firingQueries(db: Database) {
  const newest = (scope: SQL) =>
    db
      .select({ ...getTableColumns(firings), status: swarms.status, standing: swarmStanding(db) })
      .from(firings)
      .leftJoin(swarms, eq(swarms.id, firings.swarmId))
      .where(and(matches(firings.schedule, "schedule"), scope))
      .orderBy(desc(firings.id))
      .limit(given("limit"))
      .prepare();
  const page = newest(lt(firings.id, given("before")));
  const started = newest(isNotNull(firings.swarmId));
  return {
    /** Newest first, each with the status that its swarm has now. */
    list: (schedule: string, paging: Paging) =>
      pageOf(paging, (bounds) => page.all({ schedule, ...bounds }).map((row) => ({ row, place: row.id }))),
    last: (schedule: string) => page.get({ schedule, limit: 1, before: Number.MAX_SAFE_INTEGER }),
    lastStarted: (schedule: string) => started.get({ schedule, limit: 1 }),
    insert: inserter(db, firings),
  };
}
