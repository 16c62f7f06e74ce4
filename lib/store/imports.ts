import { and, desc, eq, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { imports, swarms } from "../../db/schema";
import type { Swarm } from "../board/swarm";
import { columns, everyColumn, given } from "./placeholders";

export function importQueries(db: Database) {
  const { swarmId, source, plan } = imports;
  const ofSource = db
    .select({ swarmId, plan })
    .from(imports)
    .innerJoin(swarms, eq(swarms.id, swarmId))
    .where(and(eq(source, given("source")), eq(swarms.board, given("board"))))
    .orderBy(desc(sql`${imports}.rowid`))
    .limit(20)
    .prepare();
  const save = db
    .insert(imports)
    .values(everyColumn(imports))
    .onConflictDoUpdate({ target: swarmId, set: columns("plan") })
    .prepare();
  const { id: _, ...settings } = everyColumn(swarms);
  const rewrite = db
    .update(swarms)
    .set(columns(...Object.keys(settings)))
    .where(and(eq(swarms.id, given("id")), eq(swarms.status, "draft")))
    .prepare();
  return {
    /** The latest few, newest first. */
    ofSource: (source: string, board: string) => ofSource.all({ source, board }),
    save: (record: typeof imports.$inferSelect) => void save.run(record),
    /** Unlike `swarms.update`, this writes what only a plan sets too. */
    rewriteDraft: (swarm: Swarm) => void rewrite.run({ ...swarm }),
  };
}
