import { getTableColumns, sql } from "drizzle-orm";
import type { Database } from "../../../db/connection";
import { savedPlans } from "../../../db/schema";
import type { SavedPlanSummary } from "../../board/saved-plan";
import { matches } from "../placeholders";
import { keyedQueries } from "../statements";

export function savedPlanQueries(db: Database) {
  const { plan: _, ...summary } = getTableColumns(savedPlans);
  const all = db.select(summary).from(savedPlans).orderBy(savedPlans.name).prepare();
  const size = db
    .select({ bytes: sql<number>`octet_length(${savedPlans.plan})` })
    .from(savedPlans)
    .where(matches(savedPlans.name, "name"))
    .prepare();
  return {
    ...keyedQueries(db, savedPlans, savedPlans.name),
    all: (): SavedPlanSummary[] => all.all(),
    sizeOf: (name: string) => size.get({ name })?.bytes ?? 0,
  };
}
