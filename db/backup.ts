import { open } from "node:fs/promises";
import Sqlite from "better-sqlite3";

/* A backup is a copy of the database, with two more tables if it holds the home's files too. */

/** Few enough that a server which copies its own database goes on answering. */
const PAGES_AT_ONCE = 500;

/** One part of a file, compressed; or a link, whose content is where it leads. */
export interface Piece {
  path: string;
  mode: number;
  content: Buffer;
}

/** Copies a database as it stands at one moment, whoever is writing to it. */
export async function copyDatabase(file: string, into: string): Promise<void> {
  const source = new Sqlite(file, { readonly: true, fileMustExist: true });
  try {
    // Outside a transaction, each write by another connection would start the copy again.
    source.exec("BEGIN; SELECT count(*) FROM sqlite_master");
    await copyFlushing(source, into);
  } finally {
    source.close();
  }
}

/** SQLite flushes the copy in its last step, on this thread. Flushing the others' pages as it goes leaves that little to do. */
async function copyFlushing(source: Sqlite.Database, into: string): Promise<void> {
  const copy = await open(into, "a");
  let flushing = false;
  let failure: unknown;
  function progress(): number {
    if (failure) throw failure;
    // It cannot be told to wait, only to copy nothing.
    if (flushing) return 0;
    flushing = true;
    copy
      .datasync()
      .catch((error) => (failure = error))
      .finally(() => (flushing = false));
    return PAGES_AT_ONCE;
  }
  await source.backup(into, { progress }).finally(() => copy.close());
  if (failure) throw failure;
}

/** The rows of a table, as whichever release wrote them. Gives none if the database is missing or not wholly sound. */
export function soundRowsOf(file: string, table: string): unknown[] {
  let source: Sqlite.Database | undefined;
  try {
    source = new Sqlite(file, { readonly: true, fileMustExist: true });
    const isSound = source.pragma("quick_check(1)", { simple: true }) === "ok";
    return isSound ? source.prepare(`SELECT * FROM ${table} ORDER BY rowid`).all() : [];
  } catch {
    return [];
  } finally {
    source?.close();
  }
}

/** A copy that no other connection has open, and that is thrown away if anything fails. */
export class BackupDraft {
  private readonly sqlite: Sqlite.Database;

  constructor(file: string) {
    this.sqlite = new Sqlite(file, { fileMustExist: true });
  }

  /** Finishes the sentence "The file …", if it is not a sound database of Muster's. */
  objection(): string | undefined {
    const finding = this.sqlite.pragma("integrity_check(1)", { simple: true });
    if (finding !== "ok") return `is damaged (${String(finding).split("\n").at(-1)})`;
    return this.has("__drizzle_migrations") && this.has("swarms") ? undefined : "is not a backup of Muster's";
  }

  /** Makes it one file, with no write-ahead log to lose. Returns the function that adds a piece. */
  startPacking(home: string): (piece: Piece) => void {
    this.sqlite.exec(`
      PRAGMA journal_mode = MEMORY;
      PRAGMA synchronous = OFF;
      CREATE TABLE backup_home (path text NOT NULL);
      CREATE TABLE backup_files (path text NOT NULL, mode integer NOT NULL, content blob NOT NULL);
    `);
    this.sqlite.prepare("INSERT INTO backup_home VALUES (?)").run(home);
    const insert = this.sqlite.prepare("INSERT INTO backup_files VALUES (:path, :mode, :content)");
    return (piece) => void insert.run(piece);
  }

  hasFiles(): boolean {
    return this.has("backup_files");
  }

  /** Each file's are in order, with those of other files between them. */
  pieces(): Iterable<Piece> {
    return this.sqlite.prepare<[], Piece>("SELECT * FROM backup_files ORDER BY rowid").iterate();
  }

  /** Makes it an ordinary database again, whose records point to the files in this home. */
  finishUnpacking(home: string): void {
    const was = this.sqlite.prepare("SELECT path FROM backup_home").pluck().get();
    const [from, to] = [`${was}/`, `${home}/`];
    for (const [table, column] of PATHS) {
      const moved = `:to || substr(${column}, length(:from) + 1)`;
      this.sqlite
        .prepare(`UPDATE ${table} SET ${column} = ${moved} WHERE instr(${column}, :from) = 1`)
        .run({ from, to });
    }
    const opening = (path: string) => JSON.stringify(path).slice(0, -1);
    this.sqlite
      .prepare("UPDATE handoffs SET artifacts = replace(artifacts, ?, ?) WHERE artifacts != '[]'")
      .run(opening(from), opening(to));
    this.sqlite.exec("DROP TABLE backup_home; DROP TABLE backup_files; VACUUM");
  }

  close(): void {
    this.sqlite.close();
  }

  private has(table: string): boolean {
    return this.sqlite.prepare("SELECT 1 FROM sqlite_master WHERE name = ?").get(table) !== undefined;
  }
}

const PATHS = [
  ["attachments", "path"],
  ["messages", "artifact"],
];
