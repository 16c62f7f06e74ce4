import { and, desc, gt, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { swarms } from "../../db/schema";
import { OVER } from "../board/swarm";
import { given } from "./placeholders";

/** They take in every board and its loose cards, and read only enough of a swarm to count it. */
export function glanceQueries(db: Database) {
  const inUse = (condition: SQL | undefined, ...order: SQL[]) =>
    db
      .select({ id: swarms.id, board: swarms.board })
      .from(swarms)
      .where(and(isNull(swarms.shelvedAt), condition))
      .orderBy(...order, desc(sql`rowid`))
      .prepare();
  const underWay = inUse(inArray(swarms.status, ["running", "paused"]), sql`${swarms.status} = 'paused'`);
  const ended = inUse(and(inArray(swarms.status, OVER), gt(swarms.settledAt, given("after"))), desc(swarms.settledAt));
  return { underWay: () => underWay.all(), endedAfter: (after: number) => ended.all({ after }) };
}
