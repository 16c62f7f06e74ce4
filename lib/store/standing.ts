import { and, eq, exists, isNotNull, isNull, not, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, pullRequests, swarms } from "../../db/schema";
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
  // A held pull request waits for a person, although every card is done.
  const isHeld = exists(
    db
      .select({ id: pullRequests.swarmId })
      .from(pullRequests)
      .where(and(eq(pullRequests.swarmId, swarms.id), eq(pullRequests.state, "open"), isNotNull(pullRequests.held))),
  );
  return sql`case
    when ${status} = 'failed' and ${has("cancelled")} and ${not(has("failed"))} then 'stopped'
    when ${status} = 'done' and ${isNull(swarms.shelvedAt)} and ${isHeld} then 'needs_you'
    else ${status} end`;
}
