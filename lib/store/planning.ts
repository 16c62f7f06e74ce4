import type { Database } from "../../db/connection";
import { plannings, templates } from "../../db/schema";
import { finder, keyedQueries, saver } from "./statements";

export function templateQueries(db: Database) {
  const all = db.select().from(templates).orderBy(templates.name).prepare();
  return { ...keyedQueries(db, templates, templates.name), all: () => all.all() };
}

export function planningQueries(db: Database) {
  return { ofCard: finder(db, plannings, plannings.cardId), save: saver(db, plannings, plannings.cardId) };
}
