import { existsSync, lstatSync, mkdirSync, renameSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { OWNER } from "../board/event";
import { messageOf, Refusal } from "../board/refusal";
import { pauseSwarm } from "../board/swarm";
import { endRun } from "../dispatcher/end-run";
import { stampOf } from "../features/upkeep/backup";
import { BACKED_UP, unpackFiles } from "../features/upkeep/backup-files";
import { restartRetention } from "../operations/shelf";
import { BackupDraft, copyDatabase, openStore } from "../store/store";
import { Transaction } from "../store/transaction";
import { type Home, homeAt } from "../system/home";
import { newId } from "../system/ids";
import { findServer } from "./address";
import { type Claim, tryToClaim } from "./claim-home";
import { settleTokens, tokensKnownTo } from "./restore-tokens";

interface Restored {
  /** Null if the backup had the database alone, and the home's files were left as they were. */
  files: number | null;
  /** The swarms that were running. */
  paused: { id: string; title: string }[];
  /** The tokens that were revoked because the home could not tell what had become of them. */
  revoked: string[];
  /** The folder that now has what the home held, unless it held nothing. */
  replaced: string | null;
}

/** A background host leaves a second after its last command. */
const HOST_LEAVES_MS = 5000;
const ASK_AGAIN_MS = 100;
const INTERRUPTED = { kind: "interrupted", reason: "It was running when the backup was made." } as const;

/** The backup is unpacked, checked and migrated aside, and only then changes places with what the home has. */
export async function restore(file: string, home: Home, now: number, { keepTokens = false } = {}): Promise<Restored> {
  if (!existsSync(file)) throw new Refusal("not_found", `There is no file ${file}. Check the path.`);
  const { release } = await claimIdle(home);
  const aside = homeAt(await mkdtemp(join(home.root, "restoring-")));
  try {
    const prepared = await prepare(file, aside, home, now, keepTokens);
    return { ...prepared, replaced: changePlaces(aside, home, prepared.files !== null, now) };
  } finally {
    await rm(aside.root, { recursive: true, force: true });
    release();
  }
}

async function claimIdle(home: Home): Promise<Claim> {
  for (const deadline = Date.now() + HOST_LEAVES_MS; ; await sleep(ASK_AGAIN_MS)) {
    const claim = tryToClaim(home);
    if (claim) return claim;
    const holder = await findServer(home);
    if (holder?.kind !== "server" && Date.now() < deadline) continue;
    const who = holder ? `Muster is running at ${holder.url} (pid ${holder.pid})` : "Another Muster process is running";
    throw new Refusal("wrong_state", `${who}, and holds ${home.root}. Stop it, then restore.`);
  }
}

async function prepare(file: string, aside: Home, home: Home, now: number, keepTokens: boolean) {
  try {
    await copyDatabase(file, aside.database);
    const files = await unpack(aside, home);
    const known = tokensKnownTo(home);
    return amend(aside, now, (tx) => {
      restartRetention(tx, tx.store.pruning.swarmIds());
      return { files, paused: halt(tx, home), revoked: settleTokens(tx, known, keepTokens) };
    });
  } catch (error) {
    const cause = messageOf(error).replaceAll(aside.database, "it").replace(/\.$/, "");
    throw new Refusal("bad_input", `Cannot restore ${file}: ${cause}. The home is as it was.`);
  }
}

async function unpack(aside: Home, home: Home): Promise<number | null> {
  const draft = new BackupDraft(aside.database);
  try {
    const objection = draft.objection();
    if (objection) throw new Error(`it ${objection}`);
    if (!draft.hasFiles()) return null;
    const files = await unpackFiles(draft.pieces(), aside.root);
    draft.finishUnpacking(home.root);
    return files;
  } finally {
    draft.close();
  }
}

function amend<Result>(aside: Home, now: number, work: (tx: Transaction) => Result): Result {
  const store = openStore(aside.database);
  try {
    return store.atomically(() => work(new Transaction(store, OWNER, now)));
  } finally {
    store.close();
  }
}

/**
 * Cards may have finished since the backup, and must not run again unasked. Its runs end here, because a server would
 * hunt down their processes, which may be alive and another home's.
 */
function halt(tx: Transaction, home: Home): Restored["paused"] {
  for (const run of tx.store.runs.live()) endRun(tx, run, INTERRUPTED, home);
  return tx.store.swarms.running().map((swarm) => {
    tx.changeSwarm(pauseSwarm(swarm));
    return { id: swarm.id, title: swarm.title };
  });
}

function changePlaces(aside: Home, home: Home, withFiles: boolean, now: number): string | null {
  const database = basename(home.database);
  const isIn = (dir: string) => (name: string) => lstatSync(join(dir, name), { throwIfNoEntry: false }) !== undefined;
  const coming = [...BACKED_UP, database].filter(isIn(aside.root));
  // If the backup has no config, the home keeps its own.
  const folders = withFiles ? BACKED_UP.filter((name) => name !== basename(home.config)) : [];
  const going = [...new Set([...folders, ...coming, `${database}-wal`, `${database}-shm`])].filter(isIn(home.root));

  const replaced = join(home.replaced, `${stampOf(now)}-${newId().slice(0, 4)}`);
  if (going.length > 0) mkdirSync(replaced, { recursive: true, mode: 0o700 });
  moveAll([
    ...going.map((name): Move => [join(home.root, name), join(replaced, name)]),
    ...coming.map((name): Move => [join(aside.root, name), join(home.root, name)]),
  ]);
  return going.length > 0 ? replaced : null;
}

type Move = [from: string, to: string];

/** If one move fails, the earlier moves are undone. */
function moveAll([move, ...rest]: Move[]): void {
  if (!move) return;
  const [from, to] = move;
  renameSync(from, to);
  try {
    moveAll(rest);
  } catch (error) {
    renameSync(to, from);
    throw error;
  }
}
