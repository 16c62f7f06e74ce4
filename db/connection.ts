import Sqlite from "better-sqlite3";
import { type BetterSQLite3Database, drizzle } from "drizzle-orm/better-sqlite3";
import { messageOf } from "../lib/board/refusal";
import { StorageFault } from "../lib/board/storage-fault";
import { requireBinding } from "./binding";
import { closeUntouched, explainFault } from "./faults";
import { migrateDatabase } from "./migrate";

export type Database = BetterSQLite3Database & { $client: Sqlite.Database };

/** Opens the database, bringing it up to date. A file that cannot be used is explained, and left as it is. */
export function openDatabase(file: string, migrationsFolder: string): Database {
  return open(file, (db) => {
    migrateDatabase(db, migrationsFolder);
    // A commit that has split a page goes through the whole cache, and this connection makes many small ones.
    db.$client.pragma("cache_size = -4000");
  });
}

/** Opens one more connection to a database that this process has open already. It writes nothing by being opened. */
export function joinDatabase(file: string): Database {
  return open(file, ({ $client }) => $client.pragma("foreign_keys = ON"));
}

function open(file: string, prepare: (db: Database) => void): Database {
  const sqlite = connect(file);
  try {
    sqlite.pragma("journal_mode = WAL");
    // WAL's default, NORMAL, can lose acknowledged commits when the power fails.
    sqlite.pragma("synchronous = FULL");
    // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    sqlite.pragma("fullfsync = ON");
    // A savepoint's journal would otherwise spill into a temporary file.
    sqlite.pragma("temp_store = MEMORY");
    // Busy commits write the same few pages again and again, and a checkpoint copies each only once.
    sqlite.pragma("wal_autocheckpoint = 4000");
    const db = drizzle(sqlite, { casing: "snake_case" });
    prepare(db);
    return db;
  } catch (thrown) {
    const error = explainFault(file, thrown);
    if (error instanceof StorageFault && error.kind === "damaged") closeUntouched(sqlite);
    else sqlite.close();
    throw error;
  }
}

/**
 * Takes a lock that the system releases when this process ends, however it ends. Returns the function that releases
 * it sooner, or nothing if another process has it.
 */
export function tryLock(file: string): (() => void) | undefined {
  const sqlite = connect(file, { timeout: 0 });
  try {
    // Unlike EXCLUSIVE, this cannot fail for both of two processes that ask at the same moment.
    sqlite.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
    return () => sqlite.close();
  } catch (error) {
    sqlite.close();
    if (error instanceof Sqlite.SqliteError && error.code.startsWith("SQLITE_BUSY")) return undefined;
    throw explainFault(file, error);
  }
}

function connect(file: string, options?: Sqlite.Options): Sqlite.Database {
  try {
    return new Sqlite(file, options);
  } catch (cause) {
    requireBinding();
    throw new Error(`Cannot open ${file}: ${messageOf(cause)}.`, { cause });
  }
}
