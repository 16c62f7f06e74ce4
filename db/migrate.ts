import { closeSync, fsyncSync, mkdirSync, openSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import type Sqlite from "better-sqlite3";
import type { BetterSQLite3Database } from "drizzle-orm/better-sqlite3";
import { migrate } from "drizzle-orm/better-sqlite3/migrator";
import { readMigrationFiles } from "drizzle-orm/migrator";

export function migrateDatabase(db: BetterSQLite3Database & { $client: Sqlite.Database }, migrationsFolder: string) {
  const sqlite = db.$client;
  const applied = appliedMigrations(sqlite);
  const known = readMigrationFiles({ migrationsFolder }).length;
  if (applied > known) throw new Error(`${sqlite.name} was written by a newer Muster. Upgrade Muster to open it.`);
  if (applied < known) {
    const backup = applied > 0 && backUp(sqlite, applied);
    // A migration that rebuilds a table drops the old one, which would cascade to the rows that refer to it.
    sqlite.pragma("foreign_keys = OFF");
    migrate(db, { migrationsFolder });
    if (sqlite.prepare("PRAGMA foreign_key_check").get()) {
      const kept = backup ? ` What it held is in ${backup}.` : "";
      throw new Error(`Migrating ${sqlite.name} left rows that refer to nothing.${kept} Please report this.`);
    }
  }
  sqlite.pragma("foreign_keys = ON");
}

/** It is named for the first migration to come, so a server that fails and restarts does not fill the disk with them. */
function backUp(sqlite: Sqlite.Database, applied: number): string {
  const file = join(dirname(sqlite.name), "backups", `before-migration-${String(applied).padStart(4, "0")}.db`);
  const draft = `${file}.tmp`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    const descriptor = openSync(draft, "w", 0o600);
    try {
      sqlite.prepare("VACUUM INTO ?").run(draft);
      fsyncSync(descriptor);
      renameSync(draft, file);
    } finally {
      closeSync(descriptor);
      rmSync(draft, { force: true });
    }
    return file;
  } catch (cause) {
    const problem = `Cannot back up the database to ${file} (${cause instanceof Error ? cause.message : cause})`;
    throw new Error(`${problem}, so it has not been migrated. Make room there, and try again.`, { cause });
  }
}

function appliedMigrations(sqlite: Sqlite.Database): number {
  const exists = sqlite.prepare("SELECT 1 FROM sqlite_master WHERE name = '__drizzle_migrations'").get();
  return exists ? Number(sqlite.prepare("SELECT count(*) FROM __drizzle_migrations").pluck().get()) : 0;
}
