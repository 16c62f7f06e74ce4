import { existsSync } from "node:fs";
import { type FileHandle, mkdir, open, readdir, rename, rm, stat } from "node:fs/promises";
import { basename, join } from "node:path";
import { MEGABYTE } from "../../board/limits";
import { messageOf, Refusal } from "../../board/refusal";
import type { Backup } from "../../contract/upkeep";
import { BackupDraft, copyDatabase } from "../../store/store";
import { hasCode } from "../../system/files";
import type { Home } from "../../system/home";
import { newId } from "../../system/ids";
import { packFiles } from "./backup-files";

interface Options {
  /** Refuses to pass damage on. It reads the whole database in one go, which would hold up a server. */
  check?: boolean;
}

/** The disk takes writes in turn, so a commit may wait behind all of one flush. */
const UNFLUSHED_BYTES = 4 * MEGABYTE;

/** For the name of a file: 2026-03-01T09-30-00Z. */
export function stampOf(time: number): string {
  return new Date(time).toISOString().replace(/\.\d+/, "").replaceAll(":", "-");
}

export function backupName(now: number): string {
  return `muster-${stampOf(now)}-${newId().slice(0, 4)}.db`;
}

export async function backUpAtHome(home: Home, now: number, options?: Options): Promise<Backup> {
  requireDatabase(home);
  await mkdir(home.backups, { recursive: true, mode: 0o700 });
  return backUp(home, join(home.backups, backupName(now)), options);
}

/**
 * Needs no server, and disturbs none. The files are read after the database, so every one that it names is there.
 * `file` appears whole or not at all.
 */
export async function backUp(home: Home, file: string, { check = false }: Options = {}): Promise<Backup> {
  requireDatabase(home);
  const draft = `${file}.${newId()}.tmp`;
  try {
    const handle = await open(draft, "w", 0o600);
    try {
      await copyDatabase(home.database, draft);
      await addFiles(draft, handle, home, check);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(draft, file);
  } catch (cause) {
    await rm(draft, { force: true }).catch(() => {});
    throw new Error(`Cannot back up to ${file}: ${messageOf(cause).replace(/\.$/, "")}. Nothing was kept.`, { cause });
  }
  return backupAt(file);
}

/** Those in the home, newest first. */
export async function backupsIn(home: Home): Promise<Backup[]> {
  const names = await readdir(home.backups).catch((error) => (hasCode(error, "ENOENT") ? [] : Promise.reject(error)));
  const files = names.filter((name) => name.endsWith(".db")).map((name) => join(home.backups, name));
  return (await Promise.all(files.map(backupAt))).sort((a, b) => b.madeAt - a.madeAt);
}

async function backupAt(path: string): Promise<Backup> {
  const { size: bytes, mtime } = await stat(path);
  return { name: basename(path), path, bytes, madeAt: mtime.getTime() };
}

function requireDatabase(home: Home): void {
  if (existsSync(home.database)) return;
  throw new Refusal("not_found", `There is no board in ${home.root} to back up. Check MUSTER_HOME.`);
}

async function addFiles(file: string, handle: FileHandle, home: Home, check: boolean): Promise<void> {
  const draft = new BackupDraft(file);
  try {
    const objection = check && draft.objection();
    if (objection) throw new Error(`the database ${objection}`);
    const add = draft.startPacking(home.root);
    let unflushed = 0;
    await packFiles(home.root, async (piece) => {
      add(piece);
      unflushed += piece.path.length + piece.content.length;
      if (unflushed < UNFLUSHED_BYTES) return;
      unflushed = 0;
      await handle.datasync();
    });
  } finally {
    draft.close();
  }
}
