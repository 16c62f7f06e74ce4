import { integer, sqliteTable } from "drizzle-orm/sqlite-core";
import { belongsTo } from "./columns";
import { swarms } from "./graph";

/** When a swarm last came back: from the shelf, an archive or a backup, or in part from the trash. */
export const returns = sqliteTable("returns", {
  swarmId: belongsTo(() => swarms.id).primaryKey(),
  at: integer().notNull(),
});
