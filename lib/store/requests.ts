import { isNull, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { modelRequests as requests } from "../../db/schema";
import type { Spending } from "../board/budget";
import type { Metered } from "../board/usage";
import { matches } from "./placeholders";
import { inserter, lister } from "./statements";

export function requestQueries(db: Database) {
  const { inputTokens, cachedTokens, outputTokens, usd } = requests;
  const spending = (owner: typeof requests.cardId | typeof requests.swarmId) => {
    const tokens = sql<number>`total(${inputTokens} - ${cachedTokens} + ${outputTokens})`;
    const query = db
      .select({ tokens, usd: sql<number>`total(${usd})` })
      .from(requests)
      .where(matches(owner, "id"))
      .prepare();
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
    everAnsweredAt: (url: string) => toUrl.get({ url }) !== undefined,
    insert: inserter(db, requests),
  };
}
