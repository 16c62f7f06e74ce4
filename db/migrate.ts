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
    // A migration that rebuilds a table drops the old one, which would cascade to the rows that refer to it.
    sqlite.pragma("foreign_keys = OFF");
    migrate(db, { migrationsFolder });
    if (sqlite.prepare("PRAGMA foreign_key_check").get()) {
      throw new Error(`Migrating ${sqlite.name} left rows that refer to nothing. Please report this.`);
    }
  }
  sqlite.pragma("foreign_keys = ON");
}

function appliedMigrations(sqlite: Sqlite.Database): number {
  const exists = sqlite.prepare("SELECT 1 FROM sqlite_master WHERE name = '__drizzle_migrations'").get();
  return exists ? Number(sqlite.prepare("SELECT count(*) FROM __drizzle_migrations").pluck().get()) : 0;
}
