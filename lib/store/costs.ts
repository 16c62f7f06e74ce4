import { and, count, eq, gte, inArray, lt, notExists, or, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { cards, modelRequests as requests, runs, swarms } from "../../db/schema";
import type { Scope } from "../board/token";
import { among, given } from "./placeholders";
import { isPublished } from "./staging";

/** Every time zone's day begins on a quarter of an hour, so no quarter lies in two days. */
const QUARTER_MS = 15 * 60_000;

/**
 * Each query gives subtotals, of which several may have one key. A day's key is the time at which a quarter of an hour
 * began, since SQLite knows no time zones.
 */
export function costQueries(db: Database) {
  const [boards, profiles] = [given("boards"), given("profiles")];
  const isOwn = sql`${swarms.createdBy} ->> 'name' = ${given("name")} and ${swarms.createdBy} ->> 'role' = ${given("role")}`;
  const seenCards = db
    .select({ id: cards.id })
    .from(cards)
    .innerJoin(swarms, eq(swarms.id, cards.swarmId))
    .where(
      and(
        or(sql`${boards} is null`, among(swarms.board, "boards")),
        or(sql`${profiles} is null`, among(cards.profile, "profiles"), isOwn),
      ),
    );
  const isSeen = (cardId: SQLWrapper) => or(sql`coalesce(${boards}, ${profiles}) is null`, inArray(cardId, seenCards));

  // The same rule as in `totalUsage`.
  const isPriced = sql`${requests.usd} = 0 or (${requests.usd} is not null and not ${requests.estimated})`;
  const metered = (key: SQLWrapper, group = key) =>
    db
      .select({
        key: sql<string | number | null>`${key}`,
        knownUsd: sql<number>`total(${requests.usd}) filter (where ${isPriced})`,
        inputTokens: sql<number>`sum(${requests.inputTokens})`,
        outputTokens: sql<number>`sum(${requests.outputTokens})`,
        cachedTokens: sql<number>`sum(${requests.cachedTokens})`,
        requests: count(),
        unpricedRequests: sql<number>`count(*) - count(*) filter (where ${isPriced})`,
      })
      .from(requests)
      .where(and(gte(requests.endedAt, given("from")), isSeen(requests.cardId), isPublished(requests.swarmId)))
      .groupBy(sql`${group}`)
      .prepare();

  // A run that only checks or merges has the worker's profile too, so the runs of one attempt are judged as one.
  const sibling = alias(runs, "sibling");
  const isSibling = and(
    eq(sibling.cardId, runs.cardId),
    eq(sibling.attempt, runs.attempt),
    eq(sibling.purpose, runs.purpose),
  );
  const earlier = db
    .select({ id: sibling.id })
    .from(sibling)
    .where(and(isSibling, lt(sql`${sibling}.rowid`, sql`${runs}.rowid`)));
  const theirRequests = db
    .select({ id: requests.id })
    .from(sibling)
    .innerJoin(requests, eq(requests.runId, sibling.id))
    .where(isSibling);
  const unmetered = (key: SQLWrapper) =>
    db
      .select({ key: sql<string | number | null>`${key}`, unmeteredRuns: count() })
      .from(runs)
      .where(
        and(
          gte(runs.endedAt, given("from")),
          sql`${runs.profile} ->> 'kind' in ('acp', 'external')`,
          notExists(theirRequests),
          notExists(earlier),
          isSeen(runs.cardId),
          isPublished(runs.swarmId),
        ),
      )
      .groupBy(sql`${key}`)
      .prepare();

  const subtotals = (ofRequests: ReturnType<typeof metered>, ofRuns: ReturnType<typeof unmetered>) => {
    return (from: number, scope: Scope | undefined) => {
      const values = {
        from,
        boards: scope?.boards ? JSON.stringify(scope.boards) : null,
        profiles: scope?.profiles ? JSON.stringify(scope.profiles) : null,
        name: scope?.name ?? null,
        role: scope?.role ?? null,
      };
      return [...ofRequests.all(values), ...ofRuns.all(values)];
    };
  };
  const profile = sql`${runs.profile} ->> 'name'`;
  const profileOfRequest = db.select({ profile }).from(runs).where(eq(runs.id, requests.runId));
  return {
    swarm: subtotals(metered(requests.swarmId), unmetered(runs.swarmId)),
    // Grouping by run reads each run's profile once, and not once for each request.
    profile: subtotals(metered(profileOfRequest, requests.runId), unmetered(profile)),
    model: subtotals(metered(requests.model), unmetered(sql`${runs.profile} ->> 'model'`)),
    day: subtotals(metered(quarterOf(requests.endedAt)), unmetered(quarterOf(runs.endedAt))),
  };
}

function quarterOf(time: SQLWrapper): SQL {
  return sql`${time} - ${time} % ${sql.raw(String(QUARTER_MS))}`;
}
