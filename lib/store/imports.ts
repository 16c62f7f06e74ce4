import { and, desc, eq, getTableColumns, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { imports, swarms } from "../../db/schema";
import { found } from "./found";
import { given, matches } from "./placeholders";
import { isPublished } from "./staging";
import { updater } from "./statements";

export function importQueries(db: Database) {
  const { swarmId, source, plan } = imports;
  const ofBoard = db
    .select({ swarmId, source })
    .from(imports)
    .innerJoin(swarms, eq(swarms.id, swarmId))
    .where(and(matches(swarms.board, "board"), isPublished(swarmId)))
    .orderBy(desc(sql`${imports}.rowid`))
    .prepare();
  const planOf = db.select({ plan }).from(imports).where(matches(swarmId, "id")).prepare();
  const written = { source: sql`${given("source")}`, plan: sql`${given("plan")}` };
  const save = db
    .insert(imports)
    .values({ swarmId: given("swarmId"), ...written })
    .onConflictDoUpdate({ target: swarmId, set: written })
    .prepare();
  const { id, ...settings } = getTableColumns(swarms);
  const rewritable = Object.keys(settings) as (keyof typeof settings)[];
  return {
    /** Newest first. */
    ofBoard: (board: string) => ofBoard.all({ board }),
    planOf: (id: string) => found(planOf.get({ id }), "swarm", id).plan,
    /** The plan is given as JSON, so that a large one can be written out ahead of the commit. */
    save: (record: Omit<typeof imports.$inferSelect, "plan"> & { plan: string }) => void save.run(record),
    /** Unlike `swarms.update`, this writes what only a plan sets too. */
    rewriteDraft: updater(db, swarms, and(matches(id, "id"), eq(swarms.status, "draft")), rewritable),
  };
}
