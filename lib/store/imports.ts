import { and, desc, eq, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { imports, swarms } from "../../db/schema";
import type { Swarm } from "../board/swarm";
import { found } from "./found";
import { columns, everyColumn, matches } from "./placeholders";

export function importQueries(db: Database) {
  const { swarmId, source, plan } = imports;
  const ofBoard = db
    .select({ swarmId, source })
    .from(imports)
    .innerJoin(swarms, eq(swarms.id, swarmId))
    .where(matches(swarms.board, "board"))
    .orderBy(desc(sql`${imports}.rowid`))
    .prepare();
  const planOf = db.select({ plan }).from(imports).where(matches(swarmId, "id")).prepare();
  const save = db
    .insert(imports)
    .values(everyColumn(imports))
    .onConflictDoUpdate({ target: swarmId, set: columns("source", "plan") })
    .prepare();
  const { id: _, ...settings } = everyColumn(swarms);
  const rewrite = db
    .update(swarms)
    .set(columns(...Object.keys(settings)))
    .where(and(matches(swarms.id, "id"), eq(swarms.status, "draft")))
    .prepare();
  return {
    /** Newest first. */
    ofBoard: (board: string) => ofBoard.all({ board }),
    planOf: (id: string) => found(planOf.get({ id }), "swarm", id).plan,
    save: (record: typeof imports.$inferSelect) => void save.run(record),
    /** Unlike `swarms.update`, this writes what only a plan sets too. */
    rewriteDraft: (swarm: Swarm) => void rewrite.run({ ...swarm }),
  };
}
