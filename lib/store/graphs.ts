import { and, eq, exists, isNotNull, isNull, ne, or, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, dependencies, phases, runs, swarms } from "../../db/schema";
import { type PagedGraph, SCHEDULED_FIELDS } from "../scheduler/facts";
import { cardPager, IN_PAGE, type Page } from "./card-pages";
import { compileRead } from "./compile";
import { found } from "./found";
import { matches, someColumns } from "./placeholders";
import { finder, lister } from "./statements";

/** Reads what the scheduler is built from. */
export function graphQueries(db: Database) {
  const { id, swarmId, status } = cards;
  const inPage = and(matches(swarmId, "id"), IN_PAGE);
  const pagesOf = cardPager(db);
  const swarm = finder(db, swarms, swarms.id);
  const itsPhases = lister(db, phases, phases.swarmId, phases.position);
  const itsCards = compileRead(db, someColumns(cards, SCHEDULED_FIELDS), (select) =>
    select.from(cards).where(inPage).orderBy(cards.position),
  );
  const itsDependencies = compileRead(db, { cardId: dependencies.cardId, afterId: dependencies.afterId }, (select) =>
    select
      .from(dependencies)
      .innerJoin(cards, eq(id, dependencies.cardId))
      .where(inPage)
      .orderBy(sql`${dependencies}.rowid`),
  );
  const itsLiveRuns = db
    .select({ cardId: runs.cardId, awaits: runs.awaits, profile: sql<string | null>`${runs.profile} ->> 'name'` })
    .from(runs)
    // The plus sign has SQLite go through the few live runs, and not through all of the swarm's.
    .where(and(matches(sql`+${runs.swarmId}`, "id"), isNull(runs.outcome)))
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
  const unfinishedAmong = (scope?: SQL) =>
    db
      .select({ id: swarms.id })
      .from(swarms)
      .where(and(scope, isNull(swarms.shelvedAt), hasWorkLeft));
  const ifUnfinished = unfinishedAmong(matches(swarms.id, "id")).prepare();
  const unfinished = unfinishedAmong().orderBy(sql`rowid`).prepare();

  function* everyPage<Row>(id: string, query: { all(page: Page): Row[] }): Generator<Row> {
    for (const page of pagesOf(id)) yield* query.all(page);
  }
  const paged = (id: string): PagedGraph => ({
    swarm: found(swarm(id), "swarm", id),
    phases: itsPhases(id),
    cards: everyPage(id, itsCards),
    dependencies: everyPage(id, itsDependencies),
    live: itsLiveRuns.all({ id }),
  });
  return {
    /** Its cards and dependencies are read as they are taken, and can be taken once. */
    paged,
    dependenciesOf: (id: string) => [...everyPage(id, itsDependencies)],
    /** Whether it has work left, and is not shelved. */
    isScheduled: (id: string) => ifUnfinished.get({ id }) !== undefined,
    scheduled: () => unfinished.all().map(({ id }) => paged(id)),
  };
}
