import { and, getTableColumns, isNull, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { runs } from "../../db/schema";
import type { Ledger } from "../board/ledger";
import type { Run } from "../board/run";
import { found } from "./found";
import { columns, matches } from "./placeholders";
import { rowQueries } from "./rows";

export function runQueries(db: Database) {
  // Only a report reads the ledger, which may be long.
  const { ledger: _, ...fields } = getTableColumns(runs);
  const hasId = matches(runs.id, "id");
  const isLive = isNull(runs.outcome);
  const byId = db.select(fields).from(runs).where(hasId).prepare();
  const byCard = db.select(fields).from(runs).where(matches(runs.cardId, "id")).orderBy(sql`rowid`).prepare();
  const timesByCard = db
    .select({ startedAt: runs.startedAt, endedAt: runs.endedAt })
    .from(runs)
    .where(matches(runs.cardId, "id"))
    .prepare();
  const byToken = db.select(fields).from(runs).where(matches(runs.tokenHash, "tokenHash")).prepare();
  const live = db.select(fields).from(runs).where(isLive).prepare();
  const { insert } = rowQueries(db, runs);
  const end = db
    .update(runs)
    .set(columns("outcome", "detail", "endedAt", "ledger"))
    .where(and(hasId, isLive))
    .prepare();
  const restage = db.update(runs).set(columns("stage", "awaits")).where(and(hasId, isLive)).prepare();
  const place = db
    .update(runs)
    .set(columns("machine"))
    .where(and(hasId, isLive, isNull(runs.machine)))
    .prepare();
  const liveOfCard = db
    .select(fields)
    .from(runs)
    .where(and(matches(runs.cardId, "id"), isLive))
    .prepare();
  return {
    get: (id: string): Run => found(byId.get({ id }), "run", id),
    ofCard: (id: string): Run[] => byCard.all({ id }),
    timesOfCard: (id: string) => timesByCard.all({ id }),
    findByToken: (tokenHash: string): Run | undefined => byToken.get({ tokenHash }),
    live: (): Run[] => live.all(),
    insert: (run: Run) => insert({ ledger: null, ...run }),
    liveOfCard: (id: string): Run | undefined => liveOfCard.get({ id }),
    /** Returns false if it had already ended. */
    restage: (run: Pick<Run, "id" | "stage" | "awaits">) => restage.run(run).changes > 0,
    /** Returns false if it had already ended, or had a machine. */
    place: (run: Pick<Run, "id" | "machine">) => place.run(run).changes > 0,
    /** Returns false if it had already ended. */
    end: (run: Pick<Run, "id" | "outcome" | "detail" | "endedAt"> & { ledger: Ledger | null }) =>
      end.run(run).changes > 0,
  };
}
