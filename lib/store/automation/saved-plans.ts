import { getTableColumns } from "drizzle-orm";
import type { Database } from "../../../db/connection";
import { savedPlans } from "../../../db/schema";
import type { SavedPlan, SavedPlanSummary } from "../../board/saved-plan";
import { columns, everyColumn, matches } from "../placeholders";

export function savedPlanQueries(db: Database) {
  const hasName = matches(savedPlans.name, "name");
  const { plan: _, ...summary } = getTableColumns(savedPlans);
  const all = db.select(summary).from(savedPlans).orderBy(savedPlans.name).prepare();
  const byName = db.select().from(savedPlans).where(hasName).prepare();
  const save = db
    .insert(savedPlans)
    .values(everyColumn(savedPlans))
    .onConflictDoUpdate({
      target: savedPlans.name,
      set: columns("board", "title", "goal", "inputs", "savedAt", "plan"),
    })
    .prepare();
  const remove = db.delete(savedPlans).where(hasName).prepare();
  return {
    all: (): SavedPlanSummary[] => all.all(),
    find: (name: string): SavedPlan | undefined => byName.get({ name }),
    save: (plan: SavedPlan) => void save.run({ ...plan }),
    remove: (name: string) => void remove.run({ name }),
  };
}
