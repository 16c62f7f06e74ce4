import { sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Plan } from "../../lib/board/plan";
import { belongsTo, json } from "./columns";
import { cards } from "./graph";

export const templates = sqliteTable("templates", {
  name: text().primaryKey(),
  description: text().notNull(),
  plan: json<Plan>(),
});

/** The cards whose handoff is a plan, each with the draft that was made of it. */
export const plannings = sqliteTable("plannings", {
  cardId: belongsTo(() => cards.id).primaryKey(),
  goal: text().notNull(),
  draftId: text(),
});
