import { and, eq, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { cards, dependencies } from "../../db/schema";
import type { Dependency } from "../board/card";
import { given, matches } from "./placeholders";
import { isPublished } from "./staging";
import { inserter } from "./statements";

export function dependencyQueries(db: Database) {
  const { cardId, afterId } = dependencies;
  const linked = (from: typeof cardId | typeof afterId, to: typeof cardId | typeof afterId) =>
    db
      .select({ id: cards.id, swarmId: cards.swarmId, key: cards.key, title: cards.title, status: cards.status })
      .from(dependencies)
      .innerJoin(cards, eq(cards.id, to))
      .where(and(matches(from, "id"), isPublished(cards.swarmId)))
      .orderBy(sql`${dependencies}.rowid`)
      .prepare();
  const prerequisites = linked(cardId, afterId);
  const dependents = linked(afterId, cardId);
  const insertAll = db
    .insert(dependencies)
    .select(sql`select value ->> 0, value ->> 1 from json_each(${given("pairs")})`)
    .prepare();
  const remove = db
    .delete(dependencies)
    .where(and(matches(cardId, "cardId"), matches(afterId, "afterId")))
    .prepare();
  return {
    prerequisitesOf: (id: string) => prerequisites.all({ id }),
    dependentsOf: (id: string) => dependents.all({ id }),
    insert: inserter(db, dependencies),
    insertAll: (all: Dependency[]) =>
      void insertAll.run({ pairs: JSON.stringify(all.map(({ cardId, afterId }) => [cardId, afterId])) }),
    /** Returns false if there was none. */
    remove: (dependency: Dependency) => remove.run({ ...dependency }).changes > 0,
  };
}
