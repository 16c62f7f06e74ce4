import { blob, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Design, Experiment, Trial } from "../../lib/board/experiment";
import { belongsTo, json, optionalJson, refersTo, word } from "./columns";
import { policies } from "./graph";

export const experiments = sqliteTable("experiments", {
  id: text().primaryKey(),
  hash: text().notNull(),
  status: word<Experiment["status"]>(),
  swarmId: text(),
  policyId: refersTo(() => policies.id),
  createdAt: integer().notNull(),
  title: text().notNull(),
  error: text(),
  design: json<Design>(),
  source: optionalJson<Experiment["source"]>(),
  disturbed: optionalJson<Experiment["disturbed"]>(),
});

export const trials = sqliteTable(
  "trials",
  { experimentId: belongsTo(() => experiments.id), position: integer().notNull(), trial: json<Trial>() },
  (table) => [primaryKey({ columns: [table.experimentId, table.position] })],
);

/** Kept here, and not as files, where a worker with a shell would come across them. */
export const judgeFiles = sqliteTable(
  "judge_files",
  {
    experimentId: belongsTo(() => experiments.id),
    task: integer().notNull(),
    path: text().notNull(),
    mode: integer().notNull(),
    content: blob({ mode: "buffer" }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.experimentId, table.task, table.path] })],
);
