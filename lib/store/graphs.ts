import { and, eq, exists, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, dependencies, phases, runs, swarms } from "../../db/schema";
import { SCHEDULED_FIELDS, type SwarmGraph } from "../scheduler/facts";
import { found } from "./found";
import { matches, someColumns } from "./placeholders";
import { finder, lister } from "./statements";

/** Reads what the scheduler is built from. */
export function graphQueries(db: Database) {
  const { id, swarmId, status } = cards;
  const inSwarm = matches(swarmId, "id");
  const swarm = finder(db, swarms, swarms.id);
  const itsPhases = lister(db, phases, phases.swarmId, phases.position);
  const itsCards = db
    .select(someColumns(cards, SCHEDULED_FIELDS))
    .from(cards)
    .where(inSwarm)
    .orderBy(cards.position)
    .prepare();
  const itsDependencies = db
    .select({ cardId: dependencies.cardId, afterId: dependencies.afterId })
    .from(dependencies)
    .innerJoin(cards, eq(id, dependencies.cardId))
    .where(inSwarm)
    .orderBy(sql`${dependencies}.rowid`)
    .prepare();
  const itsLiveRuns = db
    .select({ cardId: runs.cardId, awaits: runs.awaits, profile: sql<string | null>`${runs.profile} ->> 'name'` })
    .from(runs)
    .where(and(matches(runs.swarmId, "id"), isNull(runs.outcome)))
    .prepare();
  const cardNotDone = db
    .select({ id })
    .from(cards)
    .where(and(eq(swarmId, swarms.id), ne(status, "done")));
  const phaseNotOpen = db
    .select({ id: phases.id })
    .from(phases)
    .where(and(eq(phases.swarmId, swarms.id), isNull(phases.openedAt)));
  const hasWorkLeft = or(
    ne(swarms.status, "done"),
    isNotNull(swarms.finalCheck),
    exists(cardNotDone),
    exists(phaseNotOpen),
  );
  const unfinishedAmong = (scope: SQL) => db.select({ id: swarms.id }).from(swarms).where(and(scope, hasWorkLeft));
  const ifUnfinished = unfinishedAmong(matches(swarms.id, "id")).prepare();
  const unfinished = unfinishedAmong(isNull(swarms.shelvedAt)).orderBy(sql`rowid`).prepare();

  const get = (id: string): SwarmGraph => ({
    swarm: found(swarm(id), "swarm", id),
    phases: itsPhases(id),
    cards: itsCards.all({ id }),
    dependencies: itsDependencies.all({ id }),
    live: itsLiveRuns.all({ id }),
  });
  return {
    get,
    isUnfinished: (id: string) => ifUnfinished.get({ id }) !== undefined,
    unfinished: () => unfinished.all().map(({ id }) => get(id)),
  };
}
