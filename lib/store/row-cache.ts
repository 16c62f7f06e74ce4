import { getTableName } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { finder } from "./statements";

const MOST_ROWS_KEPT = 1000;

/**
 * Keeps the rows that every card's start and end read again, and that seldom change: its swarm's, its phase's and its own.
 * They are used only within a write transaction, which begins by asking whether another connection has written.
 */
export class RowCache {
  private readonly tables: Map<string, unknown>[] = [];
  private readonly versionOnDisk: () => unknown;
  private version: unknown;
  private isOn = false;

  constructor(private readonly db: Database) {
    const query = db.$client.prepare("pragma data_version").pluck();
    this.versionOnDisk = () => query.get();
    db.$client.function("forget_rows", () => this.forget());
  }

  finder<Table extends SQLiteTable>(table: Table, key: SQLiteColumn) {
    const { find, keep } = this.keeper(table, key, "update");
    return (id: string) => keep(id, find(id));
  }

  /** It keeps only the rows that it is given. Whoever updates a row in any other way than `update` names must give it again. */
  keeper<Table extends SQLiteTable>(table: Table, key: SQLiteColumn, update: "update" | `update of ${string}`) {
    type Row = Table["$inferSelect"] | undefined;
    const [name, find] = [getTableName(table), finder(this.db, table, key)];
    const rows = new Map<string, Row>();
    this.tables.push(rows);
    for (const [index, change] of [update, "delete"].entries())
      this.db.$client.exec(
        `create temp trigger ${name}_${index} after ${change} on main.${name} begin select forget_rows(); end`,
      );
    return {
      find: (id: string): Row => (this.isOn && rows.get(id)) || find(id),
      keep: (id: string, row: Row): Row => {
        if (row && this.isOn) rows.set(id, row);
        else rows.delete(id);
        return row;
      },
    };
  }

  /** Call it inside each transaction and savepoint. */
  during<Result>(work: () => Result): Result {
    if (this.isOn) return work();
    const version = this.versionOnDisk();
    if (version !== this.version || this.tables.some(({ size }) => size > MOST_ROWS_KEPT)) this.forget();
    [this.version, this.isOn] = [version, true];
    try {
      return work();
    } finally {
      this.isOn = false;
    }
  }

  /** Call it when anything is rolled back. */
  forget(): void {
    for (const rows of this.tables) if (rows.size > 0) rows.clear();
  }
}
