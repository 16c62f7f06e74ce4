import { index, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Plan } from "../../lib/board/plan";
import { belongsTo, json } from "./columns";
import { swarms } from "./graph";

/** The file that a swarm came from, and the plan that this last gave, which tells the file's changes from a person's. */
export const imports = sqliteTable(
  "imports",
  { swarmId: belongsTo(() => swarms.id).primaryKey(), source: text().notNull(), plan: json<Plan>() },
  (table) => [index("imports_by_source").on(table.source)],
);
