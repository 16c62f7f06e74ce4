import { and, eq, gte, lt, not, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { cards, phases, runs, swarms } from "../../db/schema";
import { given } from "./placeholders";
import { isPublished } from "./staging";

export type IdKind = "swarm" | "phase" | "card" | "run";

/** Enough of a record to tell it from others, and to say who may see it. */
export interface Identified {
  id: string;
  title: string;
  swarmId: string;
  /** Only a card or a run has one. */
  profile?: string | null;
}

export function idQueries(db: Database) {
  const [published, staged] = [prefixQueries(db, isPublished), prefixQueries(db, (id) => not(isPublished(id)))];
  return {
    startingWith: (kind: IdKind, prefix: string): Identified[] => published[kind].all({ prefix }),
    isStaged: (kind: IdKind, id: string): boolean => staged[kind].get({ prefix: id })?.id === id,
  };
}

function prefixQueries(db: Database, isWanted: (swarmId: SQLiteColumn) => SQL) {
  // A range uses the index and has no wildcards, as LIKE would. No id has a character that sorts after "~".
  const startsWith = (id: SQLiteColumn, swarmId: SQLiteColumn): SQL | undefined =>
    and(isWanted(swarmId), gte(id, given("prefix")), lt(id, sql`${given("prefix")} || '~'`));
  const ofCard = { title: cards.title, swarmId: cards.swarmId, profile: cards.profile };
  return {
    swarm: db
      .select({ id: swarms.id, title: swarms.title, swarmId: swarms.id })
      .from(swarms)
      .where(startsWith(swarms.id, swarms.id))
      .prepare(),
    phase: db
      .select({ id: phases.id, title: phases.name, swarmId: phases.swarmId })
      .from(phases)
      .where(startsWith(phases.id, phases.swarmId))
      .prepare(),
    card: db
      .select({ id: cards.id, ...ofCard })
      .from(cards)
      .where(startsWith(cards.id, cards.swarmId))
      .prepare(),
    run: db
      .select({ id: runs.id, ...ofCard })
      .from(runs)
      .innerJoin(cards, eq(cards.id, runs.cardId))
      .where(startsWith(runs.id, runs.swarmId))
      .prepare(),
  };
}
