import { and, desc, eq, notExists, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { experiments, judgeFiles, trash, trials } from "../../db/schema";
import type { Experiment, Trial } from "../board/experiment";
import { found } from "./found";
import { matches } from "./placeholders";
import { finder, inserter, lister, remover, updater } from "./statements";

export type JudgeFile = Pick<typeof judgeFiles.$inferSelect, "task" | "path" | "mode" | "content">;

export function experimentQueries(db: Database) {
  const { id, hash, status, swarmId, title } = experiments;
  const byId = finder(db, experiments, id);
  const states = db
    .select({ id, hash, status, swarmId, title })
    .from(experiments)
    .where(notExists(db.select({ id: trash.id }).from(trash).where(eq(trash.id, id))))
    .orderBy(desc(sql`rowid`))
    .prepare();
  const insert = inserter(db, experiments);
  const trialsOf = lister(db, trials, trials.experimentId, trials.position);
  const filesOf = db
    .select()
    .from(judgeFiles)
    .where(and(matches(judgeFiles.experimentId, "id"), matches(judgeFiles.task, "task")))
    .prepare();
  const insertFile = inserter(db, judgeFiles);
  return {
    find: byId,
    get: (id: string): Experiment => found(byId(id), "experiment", id),
    /** Newest first, and without those in the trash. */
    states: () => states.all(),
    insert(experiment: Experiment, files: JudgeFile[]): void {
      insert(experiment);
      for (const file of files) insertFile({ ...file, experimentId: experiment.id });
    },
    update: updater(db, experiments, matches(id, "id"), ["status", "error", "swarmId", "disturbed"]),
    remove: remover(db, experiments, id),
    trialsOf: (id: string): Trial[] => trialsOf(id).map(({ trial }) => trial),
    insertTrial: inserter(db, trials),
    judgeFilesOf: (id: string, task: number): JudgeFile[] => filesOf.all({ id, task }),
  };
}
