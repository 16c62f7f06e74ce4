import { eq, getTableColumns, type Query, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";

/**
 * Reads and writes whole rows of a table that every card touches. On each call Drizzle works out again what kind of
 * value each column holds, which made storing a large plan a third slower. So here Drizzle only writes the SQL and
 * converts the values, and better-sqlite3 runs the statement.
 */
export function rowQueries<Table extends SQLiteTable & { id: SQLiteColumn }>(db: Database, table: Table) {
  type Row = Table["$inferSelect"];
  const untyped: SQLiteTable = table;
  const columns: Record<string, SQLiteColumn> = getTableColumns(untyped);
  const entries = Object.entries(columns);
  const hasId = eq(table.id, sql`${"id"}`);
  const byId = db.$client.prepare<[string], unknown[]>(db.select(columns).from(untyped).where(hasId).toSQL().sql).raw();
  // V8 keeps a copy of a whole object compact, and makes a slow hash table of one that gains forty keys in a loop.
  const blank: Record<string, unknown> = Object.fromEntries(entries.map(([name]) => [name, null]));

  /** Each parameter of the query is the name of the column whose value belongs there. */
  function writer(query: Query): (row: Row) => void {
    const statement = db.$client.prepare(query.sql);
    const names = query.params.map(String);
    return (row) => void statement.run(names.map((name) => encode(row, name)));
  }

  function encode(row: Row, name: string): unknown {
    if (row[name] === undefined && !(name in row)) throw new Error(`The query was given no "${name}".`);
    return columns[name]?.mapToDriverValue(row[name]);
  }

  return {
    find(id: string): Row | undefined {
      const values = byId.get(id);
      if (!values) return undefined;
      const row = { ...blank };
      entries.forEach(([name, column], at) => {
        if (values[at] !== null) row[name] = column.mapFromDriverValue(values[at]);
      });
      return row;
    },
    insert: writer(
      db
        .insert(untyped)
        .values(named(Object.keys(columns)))
        .toSQL(),
    ),
    /** Returns the function that updates these columns of a row. */
    updater: (names: string[]) => writer(db.update(untyped).set(named(names)).where(hasId).toSQL()),
  };
}

function named(names: string[]): Record<string, SQL> {
  return Object.fromEntries(names.map((name) => [name, sql`${name}`]));
}
