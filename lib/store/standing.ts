import { and, eq, exists, isNull, not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, swarms } from "../../db/schema";
import type { SwarmStanding } from "../board/swarm";
import type { CardStatus } from "../board/transitions";
import { isSet } from "./placeholders";

/** That of the swarm in the query's row. A child's ending goes to its parent, so it does not count, nor does a dropped card. */
export function swarmStanding(db: Database, status: SQLWrapper = swarms.status): SQL<SwarmStanding> {
  const own = and(eq(cards.swarmId, swarms.id), isNull(cards.parentId), not(isSet(cards.dropped)));
  const has = (wanted: CardStatus) =>
    exists(
      db
        .select({ id: cards.id })
        .from(cards)
        .where(and(own, eq(cards.status, wanted))),
    );
  return sql`case when ${status} = 'failed' and ${has("cancelled")} and ${not(has("failed"))} then 'stopped' else ${status} end`;
}
