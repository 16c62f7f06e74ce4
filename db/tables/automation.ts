import { isNotNull } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { SavedPlan } from "../../lib/board/saved-plan";
import type { Firing, Schedule } from "../../lib/board/schedule";
import type { Delivery, Notice } from "../../lib/board/webhook";
import { belongsTo, boolean, json, optionalJson, refersTo, word } from "./columns";
import { boards, swarms } from "./graph";

export const savedPlans = sqliteTable("saved_plans", {
  name: text().primaryKey(),
  board: refersTo(() => boards.name, { onUpdate: "cascade" }),
  title: text().notNull(),
  goal: text(),
  inputs: json<SavedPlan["inputs"]>(),
  source: optionalJson<NonNullable<SavedPlan["source"]>>(),
  savedAt: integer().notNull(),
  plan: json<SavedPlan["plan"]>(),
});

export const schedules = sqliteTable("schedules", {
  name: text().primaryKey(),
  plan: refersTo(() => savedPlans.name),
  cron: text().notNull(),
  timeZone: text().notNull(),
  inputs: json<Schedule["inputs"]>(),
  overlap: word<Schedule["overlap"]>(),
  missed: word<Schedule["missed"]>(),
  paused: boolean(),
  nextAt: integer(),
  reckonedAt: integer().notNull(),
});

export const firings = sqliteTable(
  "firings",
  {
    id: integer().primaryKey(),
    schedule: belongsTo(() => schedules.name),
    dueAt: integer().notNull(),
    at: integer().notNull(),
    outcome: word<Firing["outcome"]>(),
    swarmId: text().references(() => swarms.id, { onDelete: "set null" }),
    reason: text(),
  },
  (table) => [index("firings_by_schedule").on(table.schedule)],
);

/** The outbox of the webhooks. */
export const deliveries = sqliteTable(
  "deliveries",
  {
    id: text().primaryKey(),
    webhook: text().notNull(),
    notice: json<Notice>(),
    state: word<Delivery["state"]>(),
    tries: integer().notNull(),
    error: text(),
    createdAt: integer().notNull(),
    triedAt: integer(),
    nextAt: integer(),
  },
  (table) => [index("pending_deliveries").on(table.webhook, table.nextAt).where(isNotNull(table.nextAt))],
);

/** One row while the config has a webhook: the last event from which the outbox was filled. */
export const outboxCursor = sqliteTable("outbox_cursor", { eventId: integer().notNull() });

export const needWatches = sqliteTable(
  "need_watches",
  {
    swarmId: belongsTo(() => swarms.id).primaryKey(),
    told: json<string[]>(),
    quietUntil: integer().notNull(),
    lookAt: integer(),
  },
  (table) => [index("awaited_looks").on(table.lookAt).where(isNotNull(table.lookAt))],
);
