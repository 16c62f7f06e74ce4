import { and, eq, getTableColumns, isNull } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { pullRequests, swarms, takenIssues } from "../../db/schema";
import type { PullRequest } from "../board/github";
import { matches } from "./placeholders";
import { finder, inserter, lister, saver } from "./statements";

export function pullRequestQueries(db: Database) {
  const open = db
    .select(getTableColumns(pullRequests))
    .from(pullRequests)
    .innerJoin(swarms, eq(swarms.id, pullRequests.swarmId))
    .where(and(eq(pullRequests.state, "open"), isNull(swarms.shelvedAt)))
    .prepare();
  return {
    find: finder(db, pullRequests, pullRequests.swarmId),
    /** Without those of shelved swarms. */
    open: (): PullRequest[] => open.all(),
    save: saver(db, pullRequests, pullRequests.swarmId),
  };
}

export function takenIssueQueries(db: Database) {
  const one = db
    .select()
    .from(takenIssues)
    .where(and(matches(takenIssues.plan, "plan"), matches(takenIssues.issue, "issue")))
    .prepare();
  return {
    has: (plan: string, issue: string) => one.get({ plan, issue }) !== undefined,
    ofSwarm: lister(db, takenIssues, takenIssues.swarmId),
    insert: inserter(db, takenIssues),
  };
}
