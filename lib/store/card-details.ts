import { and, eq, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { batches, cards, commits, dependencies, handoffs, modelRequests, phases, runs } from "../../db/schema";
import { type Card, hasHandedOff } from "../board/card";
import type { Handoff } from "../board/handoff";
import type { Run } from "../board/run";
import type { ModelRequest } from "../board/usage";
import type { Verification } from "../board/verification";
import { compileRead } from "./compile";
import { among, given, someColumns } from "./placeholders";

/** A card's other columns, its prompt above all, would double the cost of reading a large swarm. */
const SHOWN = [
  ...(["id", "swarmId", "parentId", "key", "title", "profile", "command", "priority", "estimate", "review"] as const),
  ...([
    "status",
    "step",
    "rounds",
    "detail",
    "notBefore",
    "endedAt",
    "flags",
    "dropped",
    "surplus",
    "url",
    "each",
    "bestOf",
    "role",
  ] as const),
];

/** A card with all that is shown beside it. */
export interface CardDetails {
  card: Pick<Card, (typeof SHOWN)[number]>;
  phase: string;
  /** Keys. */
  after: string[];
  parent: string | null;
  /** The id of its batch, if that is sequential. */
  sequence: string | null;
  handoff: Handoff | null;
  /** All that its handoff has passed, unless it has been dropped. */
  passed: Verification["kind"][];
  /** It has a worktree, and changed nothing there. */
  isUnchanged: boolean;
  latestRun?: Pick<Run, "attempt" | "stage" | "machine" | "startedAt" | "endedAt">;
  /** Of its runs that have ended. */
  workedMs: number;
  requests: ModelRequest[];
}

export function cardDetailQueries(db: Database) {
  const listed = reader(db, among(cards.id, "scope"));
  return {
    ofCard: reader(db, eq(cards.id, given("scope"))),
    ofSwarm: reader(db, eq(cards.swarmId, given("scope"))),
    /** In the order given. */
    withIds(ids: string[]): CardDetails[] {
      const byId = new Map(listed(JSON.stringify(ids)).map((details) => [details.card.id, details]));
      return ids.flatMap((id) => byId.get(id) ?? []);
    },
    ofBatch: reader(db, eq(cards.batchId, given("scope"))),
    ofParent: reader(db, eq(cards.parentId, given("scope"))),
  };
}

/** Three queries, however many cards are in scope. */
function reader(db: Database, inScope: SQL): (scope: string) => CardDetails[] {
  const other = alias(cards, "other");
  const { summary, data, artifacts, verifiedBy } = handoffs;
  const earlier = alias(cards, "earlier");
  const keysBefore = db
    .select({ keys: sql`json_group_array(${earlier.key} order by ${dependencies}.rowid)` })
    .from(dependencies)
    .innerJoin(earlier, eq(earlier.id, dependencies.afterId))
    .where(eq(dependencies.cardId, cards.id));
  const after = sql<string>`${keysBefore}`;
  const same = sql<number | null>`coalesce(${commits.origin}, ${commits.base}) = ${commits.head}`;
  const place = { phase: phases.name, parent: other.key, sequence: batches.id, after };
  const fields = { ...someColumns(cards, SHOWN), ...place, summary, data, artifacts, verifiedBy, same };
  const main = compileRead(db, fields, (select) =>
    select
      .from(cards)
      .innerJoin(phases, eq(phases.id, cards.phaseId))
      .leftJoin(other, eq(other.id, cards.parentId))
      .leftJoin(batches, and(eq(batches.id, cards.batchId), eq(batches.mode, "sequential")))
      .leftJoin(handoffs, eq(handoffs.cardId, cards.id))
      .leftJoin(commits, eq(commits.cardId, cards.id))
      .where(inScope)
      .orderBy(cards.position, sql`${cards}.rowid`),
  );
  const ofRun = someColumns(runs, ["cardId", "attempt", "stage", "machine", "startedAt", "endedAt"]);
  const attempts = compileRead(db, ofRun, (select) =>
    select.from(cards).innerJoin(runs, eq(runs.cardId, cards.id)).where(inScope).orderBy(sql`${runs}.rowid`),
  );
  const requests = db
    .select({ id: cards.id, request: modelRequests })
    .from(cards)
    .innerJoin(modelRequests, eq(modelRequests.cardId, cards.id))
    .where(inScope)
    .orderBy(modelRequests.id)
    .prepare();

  return (scope) => {
    const byId = new Map<string, CardDetails>();
    for (const card of main.all({ scope })) {
      // All but `phase` come from outer joins, and so may be null.
      const { phase, parent, sequence, after, summary, data, artifacts, verifiedBy, same } = card;
      const handoff =
        summary === null || !hasHandedOff(card) ? null : { summary, data: data ?? null, artifacts: artifacts ?? [] };
      byId.set(card.id, {
        card,
        phase,
        parent,
        sequence,
        handoff,
        passed: handoff && !card.dropped ? [...new Set(verifiedBy)] : [],
        isUnchanged: same === 1,
        after: JSON.parse(after),
        workedMs: 0,
        requests: [],
      });
    }
    for (const { id, request } of requests.all({ scope })) byId.get(id)?.requests.push(request);
    for (const latestRun of attempts.all({ scope })) {
      const details = byId.get(latestRun.cardId);
      if (!details) continue;
      details.latestRun = latestRun;
      details.workedMs += Math.max(0, (latestRun.endedAt ?? latestRun.startedAt) - latestRun.startedAt);
    }
    return [...byId.values()];
  };
}
