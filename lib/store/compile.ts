import type Sqlite from "better-sqlite3";
import { Column, is, Param, Placeholder, type Query, type SQL } from "drizzle-orm";
import type { SelectResultFields } from "drizzle-orm/query-builders/select.types";
import type { SQLiteColumn, SQLiteSelectBuilder } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";

/*
 * On each call of a prepared query, Drizzle works out again what kind of thing each parameter and each column is. That
 * takes longer than SQLite does. So for the queries that every card needs, Drizzle only writes the SQL, that is worked out
 * once, and better-sqlite3 runs the statement.
 */

type Values = object;
export type Buildable = { toSQL(): Query };

export function compileWrite(db: Database, query: Buildable): (values: Values) => Sqlite.RunResult {
  const { statement, bind } = prepare(db, query);
  return (values) => statement.run(bind(values));
}

/** An expression among the `fields` is given as SQLite gives it. */
export function compileRead<Fields extends Record<string, SQLiteColumn | SQL>>(
  db: Database,
  fields: Fields,
  build: (select: SQLiteSelectBuilder<Record<string, SQLiteColumn | SQL>, "sync", Sqlite.RunResult>) => Buildable,
) {
  const { statement, bind } = prepare(db, build(db.select(fields as Record<string, SQLiteColumn | SQL>)));
  const columns = Object.entries(fields).map(([name, field]) => ({ name, decode: decoderOf(field) }));
  // V8 keeps a copy of a whole object compact, and makes a slow hash table of one that gains forty keys in a loop.
  const blank: Record<string, unknown> = Object.fromEntries(columns.map(({ name }) => [name, null]));
  statement.raw();

  function rowOf(values: unknown[]) {
    const row = { ...blank };
    columns.forEach(({ name, decode }, at) => {
      const value = values[at];
      if (value !== null) row[name] = decode ? decode(value) : value;
    });
    return row as SelectResultFields<Fields>;
  }

  return {
    get(values: Values) {
      const found = statement.get(bind(values));
      return found && rowOf(found);
    },
    all: (values: Values) => statement.all(bind(values)).map(rowOf),
  };
}

function prepare(db: Database, query: Buildable) {
  const { sql, params } = query.toSQL();
  const binders = params.map(binderOf);
  return {
    statement: db.$client.prepare<[unknown[]], unknown[]>(sql),
    bind: (values: Values) => binders.map((binder) => binder(values)),
  };
}

function binderOf(param: unknown): (values: Values) => unknown {
  const [placeholder, encoder] = is(param, Param) ? [param.value, param.encoder] : [param];
  if (!is(placeholder, Placeholder)) return () => param;
  const { name } = placeholder;
  const isJson = is(encoder, Column) && encoder.dataType === "json";
  return (values) => {
    const value = (values as Record<string, unknown>)[name];
    if (value === undefined && !(name in values)) throw new Error(`The query was given no "${name}".`);
    if (isJson && value === null) return "null";
    return encoder ? encoder.mapToDriverValue(value) : value;
  };
}

function decoderOf(field: SQLiteColumn | SQL): ((value: unknown) => unknown) | undefined {
  if (!is(field, Column) || field.dataType === "string" || field.dataType === "number") return undefined;
  return (value) => (value === "null" ? null : field.mapFromDriverValue(value));
}
