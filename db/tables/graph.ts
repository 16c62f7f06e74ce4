import { isNotNull, isNull, sql } from "drizzle-orm";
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
import type { Block, Card, Inheritance } from "../../lib/board/card";
import type { Actor } from "../../lib/board/event";
import type { Phase } from "../../lib/board/phase";
import type { Policy } from "../../lib/board/profile";
import type { Swarm } from "../../lib/board/swarm";
import { belongsTo, boolean, json, optionalJson, refersTo, word } from "./columns";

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
    board: refersTo(() => boards.name, { onUpdate: "cascade" }),
    title: text().notNull(),
    goal: text(),
    status: word<Swarm["status"]>(),
    loose: boolean(),
    dir: text(),
    workspace: text().$type<Swarm["workspace"]>(),
    base: text(),
    setup: text(),
    copy: json<string[]>(),
    check: text(),
    protect: json<string[]>().default([]),
    holdout: json<string[]>().default([]),
    rehearse: optionalJson<boolean>(),
    review: optionalJson<Swarm["review"]>(),
    rehearsal: optionalJson<Swarm["rehearsal"]>(),
    rebuilding: boolean().default(false),
    finalCheck: text().$type<Swarm["finalCheck"]>(),
    sandbox: optionalJson<Swarm["sandbox"]>(),
    repository: optionalJson<Swarm["repository"]>(),
    lineage: optionalJson<Swarm["lineage"]>(),
    topology: word<Swarm["topology"]>(),
    profile: text(),
    workers: integer(),
    // As JSON, because drizzle writes a null that is bound to a boolean column as false.
    sequential: optionalJson<boolean>(),
    budgetTokens: integer(),
    budgetUsd: real(),
    policyId: text().references(() => policies.id),
    createdBy: json<Actor>(),
    inputs: json<Swarm["inputs"]>(),
    warnings: json<string[]>(),
    createdAt: integer().notNull(),
    startedAt: integer(),
    settledAt: integer(),
    shelvedAt: integer(),
    pruned: optionalJson<Swarm["pruned"]>(),
  },
  (table) => [index("swarms_by_board").on(table.loose, table.board)],
);

/** Swarms whose rows are still being written. Nobody sees them, and a server that finds one at its start deletes it. */
export const stagedSwarms = sqliteTable("staged_swarms", { swarmId: belongsTo(() => swarms.id).primaryKey() });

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
    batchId: text().references((): AnySQLiteColumn => batches.id, { onDelete: "cascade" }),
    depth: integer().notNull(),
    sequence: text(),
    inherited: optionalJson<Inheritance>(),
    byAgent: boolean(),
    position: integer().notNull(),
    key: text().notNull(),
    status: word<Card["status"]>(),
    step: word<Card["step"]>(),
    rounds: integer().notNull(),
    conflict: text().$type<Card["conflict"]>(),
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
    expected: real().notNull(),
    basis: word<Card["basis"]>(),
    maxAttempts: integer(),
    timeout: real(),
    review: optionalJson<Card["review"]>(),
    maxRounds: integer(),
    owns: optionalJson<string[]>(),
    protect: optionalJson<string[]>(),
    dropped: optionalJson<Card["dropped"]>(),
    flags: optionalJson<Card["flags"]>(),
    sandbox: optionalJson<Card["sandbox"]>(),
    peers: optionalJson<string[]>(),
    url: text(),
    each: text(),
    bestOf: optionalJson<Card["bestOf"]>(),
    role: text().$type<Card["role"]>(),
    item: optionalJson<Card["item"]>(),
    createdAt: integer().notNull(),
    endedAt: integer(),
    title: text().notNull(),
    detail: text(),
    check: text(),
    output: optionalJson<Card["output"]>(),
    command: text(),
    prompt: text(),
  },
  (table) => [
    index("cards_by_swarm").on(table.swarmId, table.position),
    index("cards_by_phase").on(table.phaseId, table.position),
    uniqueIndex("cards_by_key").on(table.swarmId, table.key).where(isNull(table.parentId)),
    index("children_by_parent").on(table.parentId, table.position).where(isNotNull(table.parentId)),
    uniqueIndex("children_by_key").on(table.batchId, table.key).where(isNotNull(table.batchId)),
    index("flagged_cards").on(table.swarmId).where(sql`coalesce(${table.flags}, 'null') <> 'null'`),
    index("cards_by_agents").on(table.swarmId).where(sql`${table.byAgent}`),
  ],
);

export const batches = sqliteTable(
  "batches",
  {
    id: text().primaryKey(),
    parentId: belongsTo(() => cards.id),
    runId: text().notNull(),
    title: text().notNull(),
    mode: word<Phase["mode"]>(),
    hash: text().notNull(),
    createdAt: integer().notNull(),
  },
  (table) => [index("batches_by_parent").on(table.parentId)],
);

export const dependencies = sqliteTable(
  "dependencies",
  {
    cardId: belongsTo(() => cards.id),
    // No cascade: deleting a prerequisite must never release what waits for it.
    afterId: refersTo(() => cards.id),
  },
  (table) => [primaryKey({ columns: [table.cardId, table.afterId] }), index("dependents").on(table.afterId)],
);
