import { and, desc, eq, inArray, isNull, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, modelRequests as requests } from "../../db/schema";
import type { Spending } from "../board/budget";
import type { Metered } from "../board/usage";
import { matches } from "./placeholders";
import { inserter, lister } from "./statements";

const SPENDERS = 100;

export function requestQueries(db: Database) {
  const { inputTokens, cachedTokens, outputTokens, usd } = requests;
  const spent = {
    tokens: sql<number>`total(${inputTokens} - ${cachedTokens} + ${outputTokens})`,
    usd: sql<number>`total(${usd})`,
  };
  const latestDone = db
    .select({ id: cards.id })
    .from(cards)
    .where(and(matches(cards.swarmId, "id"), eq(cards.status, "done")))
    .orderBy(desc(cards.endedAt))
    .limit(SPENDERS);
  const spenders = db
    .select({ profile: cards.profile, ...spent })
    .from(cards)
    .innerJoin(requests, eq(requests.cardId, cards.id))
    .where(inArray(cards.id, latestDone))
    .groupBy(cards.id)
    .prepare();
  const spending = (owner: typeof requests.cardId | typeof requests.swarmId) => {
    const query = db.select(spent).from(requests).where(matches(owner, "id")).prepare();
    return (id: string): Spending => query.get({ id }) ?? { tokens: 0, usd: 0 };
  };
  const subtotals = db
    .select({
      inputTokens: sql<number>`sum(${inputTokens})`,
      cachedTokens: sql<number>`sum(${cachedTokens})`,
      outputTokens: sql<number>`sum(${outputTokens})`,
      usd: sql<number | null>`sum(${usd})`,
      estimated: requests.estimated,
    })
    .from(requests)
    .where(matches(requests.swarmId, "id"))
    .groupBy(requests.estimated, isNull(usd))
    .prepare();
  const toUrl = db.select({ id: requests.id }).from(requests).where(matches(requests.url, "url")).limit(1).prepare();
  return {
    ofRun: lister(db, requests, requests.runId),
    ofCard: lister(db, requests, requests.cardId),
    subtotalsOfSwarm: (id: string): Metered[] => subtotals.all({ id }),
    spentByCard: spending(requests.cardId),
    spentBySwarm: spending(requests.swarmId),
    /** What each of the cards that were done last has spent. */
    latestSpendersOf: (id: string) => spenders.all({ id }),
    everAnsweredAt: (url: string) => toUrl.get({ url }) !== undefined,
    insert: inserter(db, requests),
  };
}
