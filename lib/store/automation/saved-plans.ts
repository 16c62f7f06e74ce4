import { getTableColumns } from "drizzle-orm";
import type { Database } from "../../../db/connection";
import { savedPlans } from "../../../db/schema";
import type { SavedPlanSummary } from "../../board/saved-plan";
import { keyedQueries } from "../statements";

export function savedPlanQueries(db: Database) {
  const { plan: _, ...summary } = getTableColumns(savedPlans);
  const all = db.select(summary).from(savedPlans).orderBy(savedPlans.name).prepare();
  return { ...keyedQueries(db, savedPlans, savedPlans.name), all: (): SavedPlanSummary[] => all.all() };
}
