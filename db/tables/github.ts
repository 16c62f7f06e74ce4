import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { PullRequest } from "../../lib/board/github";
import { belongsTo, boolean, json, optionalJson, word } from "./columns";
import { swarms } from "./graph";

export const pullRequests = sqliteTable(
  "pull_requests",
  {
    swarmId: belongsTo(() => swarms.id).primaryKey(),
    url: text().notNull(),
    number: integer().notNull(),
    repo: text().notNull(),
    branch: text().notNull(),
    base: text().notNull(),
    state: word<PullRequest["state"]>(),
    draft: boolean(),
    draftAsked: boolean(),
    draftWanted: boolean(),
    closes: json<number[]>(),
    checks: json<PullRequest["checks"]>(),
    reviews: json<PullRequest["reviews"]>(),
    pushed: text().notNull(),
    pushedAt: integer().notNull(),
    rounds: integer().notNull(),
    round: optionalJson<NonNullable<PullRequest["round"]>>(),
    handled: json<string[]>(),
    held: text(),
    problem: text(),
  },
  (table) => [index("pull_requests_by_state").on(table.state)],
);

/** The issues that each saved plan has taken. They outlast the plan and its swarms, so that none is taken again. */
export const takenIssues = sqliteTable(
  "taken_issues",
  { plan: text().notNull(), issue: text().notNull(), swarmId: text().notNull() },
  (table) => [primaryKey({ columns: [table.plan, table.issue] })],
);
