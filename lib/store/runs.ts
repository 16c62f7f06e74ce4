import { and, desc, eq, getTableColumns, isNull, type SQL, sql } from "drizzle-orm";
import type { Database } from "../../db/connection";
import { runs, swarms, tokens } from "../../db/schema";
import type { StoredBriefing } from "../board/briefing";
import type { Profile } from "../board/profile";
import type { Run } from "../board/run";
import type { Token } from "../board/token";
import { runIdIn, sha256 } from "../system/ids";
import { compileRead, compileWrite } from "./compile";
import { found } from "./found";
import { everyColumn, matches } from "./placeholders";
import { isPublished } from "./staging";
import { updater } from "./statements";

export function runQueries(db: Database) {
  // Only a report reads the ledger, which may be long.
  const { ledger: _, briefing: __, claimedBy, startCommit, ...fields } = getTableColumns(runs);
  const hasId = matches(runs.id, "id");
  const isLive = isNull(runs.outcome);
  const byId = compileRead(db, fields, (select) => select.from(runs).where(hasId));
  const byCard = compileRead(db, fields, (select) =>
    select.from(runs).where(matches(runs.cardId, "id")).orderBy(sql`rowid`),
  );
  const timesByCard = compileRead(db, { startedAt: runs.startedAt, endedAt: runs.endedAt }, (select) =>
    select.from(runs).where(matches(runs.cardId, "id")),
  );
  const withToken = (among: SQL) =>
    db
      .select(fields)
      .from(runs)
      .where(and(among, matches(runs.tokenHash, "tokenHash")))
      .prepare();
  const [byIdAndToken, liveByToken] = [withToken(hasId), withToken(isLive)];
  const live = db
    .select(fields)
    .from(runs)
    .where(and(isLive, isPublished(runs.swarmId)))
    .prepare();
  const values = { ...everyColumn(runs), ledger: null, claimedBy: null, startCommit: null };
  const insert = compileWrite(db, db.insert(runs).values(values));
  const liveOfCard = db
    .select(fields)
    .from(runs)
    .where(and(matches(runs.cardId, "id"), isLive))
    .prepare();
  const ofProfile = <Key extends keyof Profile>(key: Key) => sql<Profile[Key]>`${runs.profile} ->> ${key}`;
  const latestPeaks = db
    .select({
      id: runs.id,
      outcome: runs.outcome,
      bytes: sql<number | null>`${runs.ledger} ->> 'peakBytes'`,
      profile: { name: ofProfile("name"), command: ofProfile("command"), check: ofProfile("check") },
      swarm: { id: swarms.id, loose: swarms.loose, dir: swarms.dir, setup: swarms.setup },
    })
    .from(runs)
    .innerJoin(swarms, eq(swarms.id, runs.swarmId))
    .orderBy(desc(sql`${runs}.rowid`))
    .limit(sql.placeholder("limit"))
    .prepare();
  const claimer = db
    .select(getTableColumns(tokens))
    .from(runs)
    .innerJoin(tokens, eq(tokens.name, claimedBy))
    .where(hasId)
    .prepare();
  const liveByClaimer = db
    .select(fields)
    .from(runs)
    .where(and(isLive, matches(claimedBy, "name")))
    .prepare();
  const start = db.select({ startCommit }).from(runs).where(hasId).prepare();
  return {
    get: (id: string): Run => found(byId.get({ id }), "run", id),
    ofCard: (id: string): Run[] => byCard.all({ id }),
    timesOfCard: (id: string) => timesByCard.all({ id }),
    findByToken(token: string): Run | undefined {
      const values = { id: runIdIn(token), tokenHash: sha256(token) };
      // A run that an earlier release started may still be live, and its token has no id.
      return byIdAndToken.get(values) ?? liveByToken.get(values);
    },
    live: (): Run[] => live.all(),
    /** Those of the latest runs whose memory was sampled, oldest first. */
    latestPeaks: (limit: number) =>
      latestPeaks
        .all({ limit })
        .flatMap(({ bytes, ...run }) => (bytes === null ? [] : { ...run, bytes }))
        .reverse(),
    insert: (run: Run, briefing: StoredBriefing) => void insert({ briefing, ...run }),
    liveOfCard: (id: string): Run | undefined => liveOfCard.get({ id }),
    /** Nothing for a run that was not claimed, or that the home's owner claimed. */
    claimerOf: (id: string): Token | undefined => claimer.get({ id }),
    liveClaimedBy: (name: string): Run[] => liveByClaimer.all({ name }),
    startCommitOf: (id: string): string | null => start.get({ id })?.startCommit ?? null,
    updateClaimer: updater(db, runs, hasId, ["claimedBy"]),
    updateStartCommit: updater(db, runs, hasId, ["startCommit"]),
    /** Returns false if it had already ended. */
    updateStage: updater(db, runs, and(hasId, isLive), ["stage", "awaits"]),
    /** Returns false if it had already ended, or had a machine. */
    updateMachine: updater(db, runs, and(hasId, isLive, isNull(runs.machine)), ["machine"]),
    /** Returns false if it had already ended. */
    updateOutcome: updater(db, runs, and(hasId, isLive), ["outcome", "detail", "endedAt", "ledger"]),
  };
}
