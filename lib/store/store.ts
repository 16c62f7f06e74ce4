import { type Database, openDatabase } from "../../db/connection";
import { DEFAULT_BOARD } from "../board/board";
import { installation } from "../system/installation";
import type { Signal } from "../system/signal";
import { archiveQueries } from "./archives";
import { attachmentQueries } from "./attachments";
import { deliveryQueries } from "./automation/deliveries";
import { firingQueries } from "./automation/firings";
import { needWatchQueries } from "./automation/need-watches";
import { outboxCursorQueries } from "./automation/outbox-cursor";
import { savedPlanQueries } from "./automation/saved-plans";
import { scheduleQueries } from "./automation/schedules";
import { batchQueries } from "./batches";
import { belongingQueries } from "./belongings";
import { boardQueries } from "./boards";
import { cardDetailQueries } from "./card-details";
import { cardQueries } from "./cards";
import { commitQueries } from "./commits";
import { costQueries } from "./costs";
import { dependencyQueries } from "./dependencies";
import { eventQueries } from "./events";
import { experimentQueries } from "./experiments";
import { feedbackQueries } from "./feedback";
import { pullRequestQueries, takenIssueQueries } from "./github";
import { glanceQueries } from "./glances";
import { graphQueries } from "./graphs";
import { guardOf } from "./guard";
import { handoffQueries } from "./handoffs";
import { historyQueries } from "./history";
import { holdupQueries } from "./holdups";
import { idempotencyQueries } from "./idempotency";
import { idQueries } from "./ids";
import { importQueries } from "./imports";
import { briefingQueries } from "./kept-briefings";
import { listingQueries } from "./listings";
import { messageQueries } from "./messages";
import { noteQueries } from "./notes";
import { permissionQueries } from "./permissions";
import { phaseQueries } from "./phases";
import { planningQueries, templateQueries } from "./planning";
import { policyQueries } from "./policies";
import { trustedProjectQueries } from "./projects";
import { requestQueries } from "./requests";
import { RowCache } from "./row-cache";
import { runQueries } from "./runs";
import { sourceQueries } from "./sources";
import { stagingQueries } from "./staging";
import { streakQueries } from "./streaks";
import { swarmHistoryQueries } from "./swarm-history";
import { swarmQueries } from "./swarms";
import { tokenQueries } from "./tokens";
import { totalQueries } from "./totals";
import { trashQueries } from "./trash";
import { pruningQueries, shelfQueries } from "./upkeep";
import { verificationQueries } from "./verifications";

export { BackupDraft, copyDatabase, type Piece, soundRowsOf } from "../../db/backup";
export { tryLock } from "../../db/connection";

/** Every query, those that write included. Only a `Transaction` has them all. */
export type Tables = ReturnType<typeof tablesOf>;

/** The name of a query that writes begins with one of these. */
export const WRITE_VERBS = ["insert", "update", "remove", "save", "rewrite"] as const;
type WriteVerb = (typeof WRITE_VERBS)[number];
type Reads<Part> = Part extends ((...args: never) => unknown) | Signal<infer _>
  ? Part
  : { [Name in keyof Part as Name extends `${WriteVerb}${Capitalize<string>}` ? never : Name]: Reads<Part[Name]> };

/** Anything may read through the store. Its type has no query that writes, so every write goes through a `Transaction`. */
export type Store = Reads<Tables>;

export function openStore(file: string): Tables {
  const store = tablesOf(openDatabase(file, installation.migrations));
  try {
    store.boards.insert({ name: DEFAULT_BOARD, dir: null, profile: null, createdAt: 0 });
  } catch (thrown) {
    const error = store.explain(thrown);
    store.close();
    throw error;
  }
  return store;
}

export function tablesOf(db: Database) {
  const cache = new RowCache(db);
  const phases = phaseQueries(db, cache);
  return {
    boards: boardQueries(db),
    policies: policyQueries(db),
    swarms: swarmQueries(db, cache),
    phases,
    cards: cardQueries(db, cache),
    batches: batchQueries(db),
    dependencies: dependencyQueries(db),
    runs: runQueries(db),
    requests: requestQueries(db),
    permissions: permissionQueries(db),
    streaks: streakQueries(db),
    handoffs: handoffQueries(db),
    sources: sourceQueries(db, phases.get),
    briefings: briefingQueries(db),
    verifications: verificationQueries(db),
    commits: commitQueries(db),
    history: historyQueries(db),
    holdups: holdupQueries(db),
    templates: templateQueries(db),
    plannings: planningQueries(db),
    trustedProjects: trustedProjectQueries(db),
    imports: importQueries(db),
    experiments: experimentQueries(db),
    feedback: feedbackQueries(db),
    messages: messageQueries(db),
    notes: noteQueries(db),
    attachments: attachmentQueries(db),
    events: eventQueries(db),
    tokens: tokenQueries(db),
    ids: idQueries(db),
    idempotency: idempotencyQueries(db),
    listings: listingQueries(db),
    graphs: graphQueries(db),
    staging: stagingQueries(db),
    swarmHistory: swarmHistoryQueries(db),
    archives: archiveQueries(db),
    cardDetails: cardDetailQueries(db),
    totals: totalQueries(db),
    costs: costQueries(db),
    glances: glanceQueries(db),
    trash: trashQueries(db),
    belongings: belongingQueries(db),
    shelf: shelfQueries(db),
    pruning: pruningQueries(db),
    savedPlans: savedPlanQueries(db),
    schedules: scheduleQueries(db),
    firings: firingQueries(db),
    deliveries: deliveryQueries(db),
    outboxCursor: outboxCursorQueries(db),
    needWatches: needWatchQueries(db),
    pullRequests: pullRequestQueries(db),
    takenIssues: takenIssueQueries(db),
    ...guardOf(db, cache),
  };
}
