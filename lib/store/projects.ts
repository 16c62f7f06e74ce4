import type { Database } from "../../db/connection";
import { trustedProjects } from "../../db/schema";
import { keyedQueries } from "./statements";

export function trustedProjectQueries(db: Database) {
  const all = db.select().from(trustedProjects).prepare();
  return { ...keyedQueries(db, trustedProjects, trustedProjects.root), all: () => all.all() };
}
