import { getTableName } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { finder } from "./statements";

const MOST_ROWS_KEPT = 1000;

/**
 * Keeps the rows that every card's start and end read again, and that seldom change: its swarm's and its phase's. They are
 * used only within a write transaction, which begins by asking whether another connection has written.
 */
export class RowCache {
  private readonly rows = new Map<string, unknown>();
  private readonly versionOnDisk: () => unknown;
  private version: unknown;
  private isOn = false;

  constructor(private readonly db: Database) {
    const query = db.$client.prepare("pragma data_version").pluck();
    this.versionOnDisk = () => query.get();
    db.$client.function("forget_rows", () => this.forget());
  }

  finder<Table extends SQLiteTable>(table: Table, key: SQLiteColumn) {
    const [name, find] = [getTableName(table), finder(this.db, table, key)];
    for (const verb of ["update", "delete"])
      this.db.$client.exec(
        `create temp trigger ${name}_${verb} after ${verb} on main.${name} begin select forget_rows(); end`,
      );
    return (id: string): ReturnType<typeof find> => {
      if (!this.isOn) return find(id);
      const place = name + id;
      const row = (this.rows.get(place) as ReturnType<typeof find>) ?? find(id);
      if (row) this.rows.set(place, row);
      return row;
    };
  }

  /** Call it inside each transaction and savepoint. */
  during<Result>(work: () => Result): Result {
    if (this.isOn) return work();
    const version = this.versionOnDisk();
    if (version !== this.version || this.rows.size > MOST_ROWS_KEPT) this.rows.clear();
    [this.version, this.isOn] = [version, true];
    try {
      return work();
    } finally {
      this.isOn = false;
    }
  }

  /** Call it when anything is rolled back. */
  forget(): void {
    this.rows.clear();
  }
}
