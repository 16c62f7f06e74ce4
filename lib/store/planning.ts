import type { Database } from "../../db/connection";
import { plannings, templates } from "../../db/schema";
import { columns, everyColumn, matches } from "./placeholders";

export function templateQueries(db: Database) {
  const { name, description } = templates;
  const named = matches(name, "name");
  const all = db.select({ name, description }).from(templates).orderBy(name).prepare();
  const find = db.select().from(templates).where(named).prepare();
  const save = db
    .insert(templates)
    .values(everyColumn(templates))
    .onConflictDoUpdate({ target: name, set: columns("description", "plan") })
    .prepare();
  const remove = db.delete(templates).where(named).prepare();
  return {
    all: () => all.all(),
    find: (name: string) => find.get({ name }),
    save: (template: typeof templates.$inferSelect) => void save.run(template),
    /** Returns false if there was none. */
    remove: (name: string) => remove.run({ name }).changes > 0,
  };
}

export function planningQueries(db: Database) {
  const find = db.select().from(plannings).where(matches(plannings.cardId, "cardId")).prepare();
  const save = db
    .insert(plannings)
    .values(everyColumn(plannings))
    .onConflictDoUpdate({ target: plannings.cardId, set: columns("draftId") })
    .prepare();
  return {
    ofCard: (cardId: string) => find.get({ cardId }),
    save: (planning: typeof plannings.$inferSelect) => void save.run(planning),
  };
}
