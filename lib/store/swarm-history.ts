import { and, eq, ne, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { cards, dependencies, events, modelRequests, runs } from "../../db/schema";
import type { Profile } from "../board/profile";
import { matches } from "./placeholders";
import { lister } from "./statements";

/** Reads a swarm's whole history, one query for each kind of record. Each list is oldest first. */
export function swarmHistoryQueries(db: Database) {
  const { id, cardId, purpose, attempt, startedAt, endedAt, outcome, ledger } = runs;
  const profile = sql<string | null>`${runs.profile} ->> 'name'`;
  const kind = sql<Profile["kind"]>`${runs.profile} ->> 'kind'`;
  const itsRuns = db
    .select({ id, cardId, purpose, attempt, startedAt, endedAt, outcome, ledger, profile, kind })
    .from(runs)
    .where(matches(runs.swarmId, "id"))
    .orderBy(sql`rowid`)
    .prepare();
  const itsEvents = db
    .select({ at: events.at, type: events.type, cardId: events.cardId, data: events.data })
    .from(events)
    .where(and(matches(events.swarmId, "id"), ne(events.type, "run.metered")))
    .orderBy(events.id)
    .prepare();
  const earlier = alias(cards, "earlier");
  const itsLinks = db
    .select({ cardId: cards.id, afterId: earlier.id, status: earlier.status, endedAt: earlier.endedAt })
    .from(cards)
    .innerJoin(dependencies, eq(dependencies.cardId, cards.id))
    .innerJoin(earlier, eq(earlier.id, dependencies.afterId))
    .where(matches(cards.swarmId, "id"))
    .prepare();
  return {
    runs: (id: string) => itsRuns.all({ id }),
    requests: lister(db, modelRequests, modelRequests.swarmId),
    events: (id: string) => itsEvents.all({ id }),
    /** With how each prerequisite stands, because a loose card's are in other swarms. */
    links: (id: string) => itsLinks.all({ id }),
  };
}
