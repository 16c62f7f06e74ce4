import type { Database } from "../../db/connection";
import { plannings, templates } from "../../db/schema";
import { finder, keyedQueries, saver } from "./statements";

export function templateQueries(db: Database) {
  const { name, description } = templates;
  const all = db.select({ name, description }).from(templates).orderBy(name).prepare();
  return { ...keyedQueries(db, templates, name), all: () => all.all() };
}

export function planningQueries(db: Database) {
  return { ofCard: finder(db, plannings, plannings.cardId), save: saver(db, plannings, plannings.cardId) };
}
