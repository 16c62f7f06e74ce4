import { and, desc, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { experiments, judgeFiles, trials } from "../../db/schema";
import type { Experiment, Trial } from "../board/experiment";
import { found } from "./found";
import { columns, everyColumn, matches } from "./placeholders";

export type JudgeFile = Pick<typeof judgeFiles.$inferSelect, "task" | "path" | "mode" | "content">;

export function experimentQueries(db: Database) {
  const { id, hash, status } = experiments;
  const hasId = matches(id, "id");
  const byId = db.select().from(experiments).where(hasId).prepare();
  const states = db.select({ id, hash, status }).from(experiments).orderBy(desc(sql`rowid`)).prepare();
  const insert = db.insert(experiments).values(everyColumn(experiments)).prepare();
  const update = db
    .update(experiments)
    .set(columns("status", "error", "swarmId"))
    .where(hasId)
    .prepare();
  const trialsOf = db
    .select()
    .from(trials)
    .where(matches(trials.experimentId, "id"))
    .orderBy(trials.position)
    .prepare();
  const insertTrial = db.insert(trials).values(everyColumn(trials)).prepare();
  const filesOf = db
    .select()
    .from(judgeFiles)
    .where(and(matches(judgeFiles.experimentId, "id"), matches(judgeFiles.task, "task")))
    .prepare();
  const insertFile = db.insert(judgeFiles).values(everyColumn(judgeFiles)).prepare();
  return {
    get: (id: string): Experiment => found(byId.get({ id }), "experiment", id),
    /** Newest first. */
    states: () => states.all(),
    insert(experiment: Experiment, files: JudgeFile[]): void {
      insert.run({ ...experiment });
      for (const file of files) insertFile.run({ ...file, experimentId: experiment.id });
    },
    update: (experiment: Experiment) => void update.run({ ...experiment }),
    trialsOf: (id: string): Trial[] => trialsOf.all({ id }).map(({ trial }) => trial),
    insertTrial: (experimentId: string, position: number, trial: Trial) =>
      void insertTrial.run({ experimentId, position, trial }),
    judgeFilesOf: (id: string, task: number): JudgeFile[] => filesOf.all({ id, task }),
  };
}
