import { isNull, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { modelRequests as requests } from "../../db/schema";
import type { Spending } from "../board/budget";
import type { Metered, ModelRequest } from "../board/usage";
import { everyColumn, matches } from "./placeholders";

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
  const listed = (owner: typeof requests.runId | typeof requests.cardId) => {
    const query = db.select().from(requests).where(matches(owner, "id")).prepare();
    return (id: string): ModelRequest[] => query.all({ id });
  };
  const toUrl = db.select({ id: requests.id }).from(requests).where(matches(requests.url, "url")).limit(1).prepare();
  const insert = db.insert(requests).values(everyColumn(requests)).prepare();
  return {
    ofRun: listed(requests.runId),
    ofCard: listed(requests.cardId),
    subtotalsOfSwarm: (id: string): Metered[] => subtotals.all({ id }),
    spentByCard: spending(requests.cardId),
    spentBySwarm: spending(requests.swarmId),
    everAnsweredAt: (url: string) => toUrl.get({ url }) !== undefined,
    insert: (request: ModelRequest) => void insert.run({ ...request, id: null }),
  };
}
