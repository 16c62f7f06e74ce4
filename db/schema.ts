import { isNotNull, isNull } from "drizzle-orm";
import {
  type AnySQLiteColumn,
  index,
  integer,
  primaryKey,
  real,
  sqliteTable,
  text,
  uniqueIndex,
} from "drizzle-orm/sqlite-core";
import type { Block, Card } from "../lib/board/card";
import type { Actor, Event } from "../lib/board/event";
import type { Phase } from "../lib/board/phase";
import type { Policy, Profile } from "../lib/board/profile";
import type { Run } from "../lib/board/run";
import type { Swarm } from "../lib/board/swarm";

/* The meaning of each column is documented on the type of the same name in lib/board. */

const boolean = () => integer({ mode: "boolean" }).notNull();
const json = <Shape>() => text({ mode: "json" }).$type<Shape>().notNull();
const word = <Word extends string>() => text().$type<Word>().notNull();
const belongsTo = (owner: () => AnySQLiteColumn) => text().notNull().references(owner, { onDelete: "cascade" });

export const boards = sqliteTable("boards", {
  name: text().primaryKey(),
  dir: text(),
  profile: text(),
  createdAt: integer().notNull(),
});

/** The id is a hash of the content, so the many swarms that start under one config share a row. */
export const policies = sqliteTable("policies", {
  id: text().primaryKey(),
  policy: json<Policy>(),
});

export const swarms = sqliteTable(
  "swarms",
  {
    id: text().primaryKey(),
    board: text()
      .notNull()
      .references(() => boards.name, { onUpdate: "cascade" }),
    title: text().notNull(),
    goal: text(),
    status: word<Swarm["status"]>(),
    loose: boolean(),
    dir: text(),
    workspace: word<Swarm["workspace"]>(),
    topology: word<Swarm["topology"]>(),
    profile: text(),
    workers: integer(),
    budgetTokens: integer(),
    budgetUsd: real(),
    policyId: text().references(() => policies.id),
    warnings: json<string[]>(),
    createdAt: integer().notNull(),
    startedAt: integer(),
    settledAt: integer(),
  },
  (table) => [index("swarms_by_board").on(table.loose, table.board)],
);

export const phases = sqliteTable(
  "phases",
  {
    id: text().primaryKey(),
    swarmId: belongsTo(() => swarms.id),
    position: integer().notNull(),
    name: text().notNull(),
    mode: word<Phase["mode"]>(),
    workers: integer(),
    need: integer(),
    barrier: boolean(),
    approve: boolean(),
    onFailure: word<Phase["onFailure"]>(),
    approvedAt: integer(),
    openedAt: integer(),
    satisfiedAt: integer(),
  },
  (table) => [index("phases_by_swarm").on(table.swarmId, table.position)],
);

export const cards = sqliteTable(
  "cards",
  {
    id: text().primaryKey(),
    swarmId: belongsTo(() => swarms.id),
    phaseId: belongsTo(() => phases.id),
    parentId: text().references((): AnySQLiteColumn => cards.id, { onDelete: "cascade" }),
    position: integer().notNull(),
    key: text().notNull(),
    status: word<Card["status"]>(),
    priority: integer().notNull(),
    failures: integer().notNull(),
    forgiven: integer().notNull(),
    interruptions: integer().notNull(),
    deferrals: integer().notNull(),
    deferredSince: integer(),
    notBefore: integer(),
    surplus: boolean(),
    blockedOn: text().$type<Block>(),
    budgetTokens: integer(),
    budgetUsd: real(),
    profile: text(),
    model: text(),
    estimate: real(),
    maxAttempts: integer(),
    timeout: real(),
    createdAt: integer().notNull(),
    endedAt: integer(),
    title: text().notNull(),
    detail: text(),
    command: text(),
    prompt: text(),
  },
  (table) => [
    index("cards_by_swarm").on(table.swarmId, table.position),
    index("cards_by_phase").on(table.phaseId, table.position),
    uniqueIndex("cards_by_key").on(table.swarmId, table.key).where(isNull(table.parentId)),
    uniqueIndex("children_by_key").on(table.parentId, table.key).where(isNotNull(table.parentId)),
  ],
);

export const dependencies = sqliteTable(
  "dependencies",
  {
    cardId: belongsTo(() => cards.id),
    // No cascade: deleting a prerequisite must never release what waits for it.
    afterId: text()
      .notNull()
      .references(() => cards.id),
  },
  (table) => [primaryKey({ columns: [table.cardId, table.afterId] }), index("dependents").on(table.afterId)],
);

export const runs = sqliteTable(
  "runs",
  {
    id: text().primaryKey(),
    swarmId: belongsTo(() => swarms.id),
    cardId: belongsTo(() => cards.id),
    purpose: word<Run["purpose"]>(),
    stage: word<Run["stage"]>(),
    attempt: integer().notNull(),
    tokenHash: text().notNull(),
    startedAt: integer().notNull(),
    endedAt: integer(),
    outcome: text().$type<NonNullable<Run["outcome"]>>(),
    detail: text(),
    profile: json<Profile>(),
  },
  (table) => [
    index("runs_by_card").on(table.cardId),
    index("runs_by_swarm").on(table.swarmId),
    uniqueIndex("one_live_run_per_card").on(table.cardId).where(isNull(table.outcome)),
    uniqueIndex("live_runs_by_token").on(table.tokenHash).where(isNull(table.outcome)),
  ],
);

export const handoffs = sqliteTable("handoffs", {
  cardId: belongsTo(() => cards.id).primaryKey(),
  summary: text().notNull(),
  data: json<unknown>(),
  artifacts: json<string[]>(),
});

/** What people told a card, for its next briefing. */
export const feedback = sqliteTable(
  "feedback",
  {
    id: integer().primaryKey(),
    cardId: belongsTo(() => cards.id),
    actor: json<Actor>(),
    text: text().notNull(),
    at: integer().notNull(),
  },
  (table) => [index("feedback_by_card").on(table.cardId)],
);

export const modelRequests = sqliteTable(
  "model_requests",
  {
    id: integer().primaryKey(),
    swarmId: belongsTo(() => swarms.id),
    cardId: belongsTo(() => cards.id),
    runId: belongsTo(() => runs.id),
    model: text().notNull(),
    url: text(),
    fallback: boolean(),
    estimated: boolean(),
    inputTokens: integer().notNull(),
    outputTokens: integer().notNull(),
    cachedTokens: integer().notNull(),
    usd: real(),
    startedAt: integer().notNull(),
    endedAt: integer().notNull(),
  },
  (table) => [
    index("model_requests_by_run").on(table.runId),
    index("model_requests_by_card").on(table.cardId),
    index("model_requests_by_swarm").on(table.swarmId),
  ],
);

/** What a person allowed or denied a card's agent. */
export const permissions = sqliteTable(
  "permissions",
  { cardId: belongsTo(() => cards.id), action: text().notNull(), allowed: boolean() },
  (table) => [primaryKey({ columns: [table.cardId, table.action] })],
);

export const failureStreaks = sqliteTable("failure_streaks", {
  profile: text().primaryKey(),
  cards: integer().notNull(),
  error: text().notNull(),
});

/** Append-only, and free of foreign keys, so that history outlives what it is about. */
export const events = sqliteTable(
  "events",
  {
    id: integer().primaryKey({ autoIncrement: true }),
    at: integer().notNull(),
    type: word<Event["type"]>(),
    actor: json<Actor>(),
    swarmId: text(),
    cardId: text(),
    data: json<Event["data"]>(),
  },
  (table) => [index("events_by_swarm").on(table.swarmId)],
);

export const idempotencyKeys = sqliteTable(
  "idempotency_keys",
  {
    caller: text().notNull(),
    key: text().notNull(),
    requestHash: text().notNull(),
    swarmId: belongsTo(() => swarms.id),
  },
  (table) => [primaryKey({ columns: [table.caller, table.key] })],
);
