import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { ProjectFiles, ProjectSettings } from "../../lib/board/project";
import { json } from "./columns";

export const trustedProjects = sqliteTable("trusted_projects", {
  root: text().primaryKey(),
  digest: text().notNull(),
  files: json<ProjectFiles>(),
  settings: json<ProjectSettings>(),
  trustedAt: integer().notNull(),
});
