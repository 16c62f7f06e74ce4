import { desc, getTableColumns, gt, lte, min, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { trash } from "../../db/schema";
import type { TrashEntry } from "../board/trash";
import { given, matches } from "./placeholders";
import { finder, inserter, remover } from "./statements";

export function trashQueries(db: Database) {
  const { remnant: _, ...entry } = getTableColumns(trash);
  const entries = () => db.select(entry).from(trash);
  const since = entries()
    .where(gt(trash.deletedAt, given("time")))
    .orderBy(desc(sql`rowid`))
    .prepare();
  const until = entries()
    .where(lte(trash.deletedAt, given("time")))
    .limit(given("most"))
    .prepare();
  const held = entries().where(matches(trash.holder, "id")).orderBy(sql`rowid`).prepare();
  const oneHeld = db.select({ id: trash.id }).from(trash).where(matches(trash.holder, "id")).prepare();
  const named = db.select({ name: trash.name }).from(trash).where(matches(trash.swarmId, "id")).prepare();
  const oldest = db
    .select({ at: min(trash.deletedAt) })
    .from(trash)
    .prepare();
  return {
    find: finder(db, trash, trash.id),
    /** Newest first. */
    since: (time: number): TrashEntry[] => since.all({ time }),
    until: (time: number, most: number): TrashEntry[] => until.all({ time, most }),
    /** Those that stood in the list of this phase, swarm or card. */
    heldBy: (id: string): TrashEntry[] => held.all({ id }),
    oneHeldBy: (id: string) => oneHeld.get({ id })?.id,
    namesFrom: (swarmId: string) => new Set(named.all({ id: swarmId }).map(({ name }) => name)),
    oldestAt: () => oldest.get()?.at ?? undefined,
    insert: inserter(db, trash),
    remove: remover(db, trash, trash.id),
  };
}
