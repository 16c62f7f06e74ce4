import { getTableColumns, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { compileRead, compileWrite } from "./compile";
import { columns, everyColumn, matches } from "./placeholders";

/* The statements that most tables need. Each function prepares one, and returns the function that runs it. */

type RowOf<Table extends SQLiteTable> = Table["$inferSelect"];

/** Reads the row that has the given value in this column. */
export function finder<Table extends SQLiteTable>(db: Database, table: Table, key: SQLiteColumn) {
  const query = compileRead(db, columnsOf(table), (select) =>
    select.from<SQLiteTable>(table).where(matches(key, "value")),
  );
  return (value: string | null) => query.get({ value }) as RowOf<Table> | undefined;
}

/** Reads the rows that have the given value in this column, oldest first unless another order is named. */
export function lister<Table extends SQLiteTable>(
  db: Database,
  table: Table,
  owner: SQLiteColumn,
  order?: SQLiteColumn,
) {
  const query = compileRead(db, columnsOf(table), (select) =>
    select
      .from<SQLiteTable>(table)
      .where(matches(owner, "value"))
      .orderBy(order ?? sql`rowid`),
  );
  return (value: string) => query.all({ value }) as RowOf<Table>[];
}

/** Inserts a row and returns its number, which is its id if it was given none. */
export function inserter<Table extends SQLiteTable>(db: Database, table: Table) {
  const run = compileWrite(db, db.insert<SQLiteTable>(table).values(everyColumn<SQLiteTable>(table)));
  return (row: RowOf<Table> | Omit<RowOf<Table>, "id">) =>
    Number(run("id" in row ? row : { ...row, id: null }).lastInsertRowid);
}

/** Inserts a row, or overwrites the one that has its key. */
export function saver<Table extends SQLiteTable>(db: Database, table: Table, key: SQLiteColumn) {
  const others = Object.entries(getTableColumns(table)).flatMap(([name, column]) => (column === key ? [] : name));
  const insert = db.insert<SQLiteTable>(table).values(everyColumn<SQLiteTable>(table));
  const run = compileWrite(db, insert.onConflictDoUpdate({ target: key, set: columns(...others) }));
  return (row: RowOf<Table>) => void run(row);
}

/** Updates these columns, and returns false if no row met the condition. */
export function updater<Table extends SQLiteTable, Name extends keyof RowOf<Table> & string>(
  db: Database,
  table: Table,
  condition: SQL | undefined,
  names: Name[],
) {
  const run = compileWrite(
    db,
    db
      .update<SQLiteTable>(table)
      .set(columns<string>(...names))
      .where(condition),
  );
  return (row: Pick<RowOf<Table>, Name> & Partial<RowOf<Table>>) => run(row).changes > 0;
}

/** Deletes the row that has the given value in this column, and returns false if there was none. */
export function remover(db: Database, table: SQLiteTable, key: SQLiteColumn) {
  const query = db.delete(table).where(matches(key, "value")).prepare();
  return (value: string) => query.run({ value }).changes > 0;
}

/** For a table whose rows are read, saved and removed whole, by one key. */
export function keyedQueries<Table extends SQLiteTable>(db: Database, table: Table, key: SQLiteColumn) {
  return { find: finder(db, table, key), save: saver(db, table, key), remove: remover(db, table, key) };
}

function columnsOf(table: SQLiteTable): Record<string, SQLiteColumn> {
  return getTableColumns(table);
}
