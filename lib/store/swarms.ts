import { and, count, desc, eq, inArray, isNotNull, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, swarms } from "../../db/schema";
import type { Swarm, SwarmStanding } from "../board/swarm";
import { CARD_STATUSES, type CardStatus } from "../board/transitions";
import { found } from "./found";
import { among, given, isSet, matches } from "./placeholders";
import type { RowCache } from "./row-cache";
import { swarmStanding } from "./standing";
import { inserter, updater } from "./statements";

/** Most candidates lose, and their parent says how the contest came out, so they would only look like trouble. */
const HAS_LOST = sql`(${cards.role} in ('candidate', 'runner_up') and ${cards.status} in ('failed', 'cancelled') and not ${isSet(cards.dropped)}) is true`;

const RECENT_SWARMS = 500;

export function swarmQueries(db: Database, cache: RowCache) {
  const find = cache.finder(swarms, swarms.id);
  const running = db.select().from(swarms).where(eq(swarms.status, "running")).prepare();
  const unsettled = db
    .select()
    .from(swarms)
    .where(inArray(swarms.status, ["draft", "running", "paused"]))
    .prepare();
  const tally = db
    .select({ status: cards.status, count: count() })
    .from(cards)
    .where(and(matches(cards.swarmId, "id"), sql`not (${HAS_LOST})`))
    .groupBy(cards.status)
    .prepare();
  const dropped = db
    .select({ count: count() })
    .from(cards)
    .where(and(matches(cards.swarmId, "id"), isSet(cards.dropped)))
    .prepare();
  const standing = db
    .select({ standing: swarmStanding(db, given("status")) })
    .from(swarms)
    .where(matches(swarms.id, "id"))
    .prepare();
  const using = db
    .select({ id: cards.id })
    .from(cards)
    .where(and(matches(cards.swarmId, "id"), among(cards.profile, "profiles")))
    .prepare();
  const directories = db
    .select({ dir: swarms.dir })
    .from(swarms)
    .where(isNotNull(swarms.dir))
    .orderBy(desc(sql`rowid`))
    .limit(RECENT_SWARMS)
    .prepare();
  const update = updater(db, swarms, matches(swarms.id, "id"), [
    "status",
    "title",
    "goal",
    "dir",
    "topology",
    "workers",
    "policyId",
    "workspace",
    "profile",
    "review",
    "rehearse",
    "lineage",
    "repository",
    "setup",
    "copy",
    "check",
    "protect",
    "holdout",
    "sandbox",
    "rehearsal",
    "finalCheck",
    "rebuilding",
    "warnings",
    "startedAt",
    "settledAt",
    "shelvedAt",
    "pruned",
    "budgetTokens",
    "budgetUsd",
  ]);
  return {
    get: (id: string): Swarm => found(find(id), "swarm", id),
    checkOf: (id: string): string | null => find(id)?.check ?? null,
    running: (): Swarm[] => running.all(),
    unsettled: (): Swarm[] => unsettled.all(),
    recentDirectories: (): string[] => [...new Set(directories.all().flatMap(({ dir }) => dir ?? []))],
    usesAnyOf: (id: string, profiles: string[]) => using.get({ id, profiles: JSON.stringify(profiles) }) !== undefined,
    countCards(id: string) {
      const counts = Object.fromEntries(CARD_STATUSES.map((status) => [status, 0])) as Record<CardStatus, number>;
      for (const row of tally.all({ id })) counts[row.status] = row.count;
      return counts;
    },
    countDropped: (id: string): number => dropped.get({ id })?.count ?? 0,
    standingOf: ({ id, status }: Pick<Swarm, "id" | "status">): SwarmStanding =>
      standing.get({ id, status })?.standing ?? status,
    insert: inserter(db, swarms),
    update,
  };
}
