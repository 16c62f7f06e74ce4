import { isNull } from "drizzle-orm";
import { index, integer, primaryKey, real, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { StoredBriefing, StoredInput } from "../../lib/board/briefing";
import type { Actor } from "../../lib/board/event";
import type { Ledger } from "../../lib/board/ledger";
import { BLANK_PROFILE } from "../../lib/board/profile";
import type { Run } from "../../lib/board/run";
import type { Verification } from "../../lib/board/verification";
import { belongsTo, boolean, json, optionalJson, refersTo, sparseJson, word } from "./columns";
import { cards, policies, swarms } from "./graph";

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
    policyId: refersTo(() => policies.id),
    awaits: optionalJson<string[]>(),
    profile: sparseJson(BLANK_PROFILE),
    ledger: optionalJson<Ledger>(),
    machine: text(),
    // The name of the token with which an external worker or a machine claimed it. The home's owner has none.
    claimedBy: text(),
    // The commit that a command's worktree was at when the command began.
    startCommit: text(),
    // A run that was imported, or that an earlier release started, has a file instead.
    briefing: optionalJson<StoredBriefing>(),
  },
  (table) => [
    index("runs_by_card").on(table.cardId),
    index("runs_by_swarm").on(table.swarmId),
    uniqueIndex("one_live_run_per_card").on(table.cardId).where(isNull(table.outcome)),
  ],
);

export const handoffs = sqliteTable("handoffs", {
  cardId: belongsTo(() => cards.id).primaryKey(),
  summary: text().notNull(),
  data: json<unknown>(),
  artifacts: json<string[]>(),
  verifiedBy: json<Verification["kind"][]>(),
});

/** Results that were replaced or taken back. A briefing may still cite them. A card's are numbered from 0. */
export const earlierHandoffs = sqliteTable(
  "earlier_handoffs",
  {
    cardId: belongsTo(() => cards.id),
    revision: integer().notNull(),
    summary: text().notNull(),
    data: json<unknown>(),
  },
  (table) => [primaryKey({ columns: [table.cardId, table.revision] })],
);

/** The id is a hash of the content, so the many runs that get the same inputs share a row. */
export const inputLists = sqliteTable(
  "input_lists",
  { id: text().primaryKey(), swarmId: belongsTo(() => swarms.id), inputs: json<StoredInput[]>() },
  (table) => [index("input_lists_by_swarm").on(table.swarmId)],
);

export const verifications = sqliteTable(
  "verifications",
  {
    id: integer().primaryKey(),
    cardId: belongsTo(() => cards.id),
    runId: belongsTo(() => runs.id),
    kind: word<Verification["kind"]>(),
    by: text().notNull(),
    passed: boolean(),
    at: integer().notNull(),
    text: text().notNull(),
    commit: text(),
  },
  (table) => [index("verifications_by_card").on(table.cardId), index("verifications_by_run").on(table.runId)],
);

export const commits = sqliteTable("commits", {
  cardId: belongsTo(() => cards.id).primaryKey(),
  base: text().notNull(),
  head: text().notNull(),
  landed: text(),
  leftOut: text(),
  unchecked: boolean().default(false),
  recipe: text(),
  origin: text(),
  brings: text(),
  droppedAt: integer(),
});

/** What people and agents told a card, for its next briefing. */
export const feedback = sqliteTable(
  "feedback",
  {
    id: integer().primaryKey(),
    cardId: belongsTo(() => cards.id),
    actor: json<Actor>(),
    comment: boolean(),
    // The run that was live when a comment was made, and that the comment must not interrupt.
    duringRunId: text(),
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

/** What the latest done cards took, for each card that has been seen before and each profile. */
export const history = sqliteTable(
  "history",
  {
    // A card's subject is a hash. This keeps a swarm's together, so that a commit changes a few pages and not one for each.
    // It is empty for a profile, and for what an earlier release stored.
    place: text().notNull().default(""),
    subject: text().notNull(),
    samples: json<{ seconds: number; usd: number | null }[]>(),
  },
  (table) => [primaryKey({ columns: [table.place, table.subject] })],
);
