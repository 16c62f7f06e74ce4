import { and, count, gt, isNull, type SQLWrapper, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { modelRequests, swarms } from "../../db/schema";
import { given } from "./placeholders";
import { isPublished } from "./staging";

/** Figures for the whole home. */
export function totalQueries(db: Database) {
  const byStatus = db
    .select({ status: swarms.status, count: count() })
    .from(swarms)
    .where(isNull(swarms.shelvedAt))
    .groupBy(swarms.status)
    .prepare();
  const total = (column: SQLWrapper) => sql<number>`total(${column})`;
  const { id, model, inputTokens, outputTokens, cachedTokens, usd } = modelRequests;
  const byModel = db
    .select({
      model,
      last: sql<number>`max(${id})`,
      requests: count(),
      input: total(inputTokens),
      output: total(outputTokens),
      cached: total(cachedTokens),
      usd: total(usd),
    })
    .from(modelRequests)
    .where(and(gt(id, given("after")), isPublished(modelRequests.swarmId)))
    .groupBy(model)
    .prepare();
  return { swarms: () => byStatus.all(), requestsAfter: (after: number) => byModel.all({ after }) };
}
