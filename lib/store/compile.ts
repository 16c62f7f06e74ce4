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
  return (values) => statement.run(...bind(values));
}

/** An expression among the `fields` is given as SQLite gives it. */
export function compileRead<Fields extends Record<string, SQLiteColumn | SQL>>(
  db: Database,
  fields: Fields,
  build: (select: SQLiteSelectBuilder<Record<string, SQLiteColumn | SQL>, "sync", Sqlite.RunResult>) => Buildable,
) {
  const { statement, bind } = prepare(db, build(db.select(fields as Record<string, SQLiteColumn | SQL>)));
  const rowOf = rowMaker(fields) as (values: unknown[]) => SelectResultFields<Fields>;
  statement.raw();
  return {
    get(values: Values) {
      const found = statement.get(...bind(values));
      return found && rowOf(found);
    },
    all: (values: Values) => statement.all(...bind(values)).map(rowOf),
  };
}

function prepare(db: Database, query: Buildable) {
  const { sql, params } = query.toSQL();
  return { statement: db.$client.prepare<unknown[], unknown[]>(sql), bind: binder(params) };
}

function binder(params: unknown[]): (values: Values) => unknown[] {
  const parts = params.map((param) => {
    const [value, encoder] = is(param, Param) ? [param.value, param.encoder] : [param];
    if (!is(value, Placeholder)) return { source: "undefined", convert: () => param };
    return { source: `from[${JSON.stringify(value.name)}]`, convert: encoderOf(value.name, encoder) };
  });
  return functionOf(parts, (items) => `[${items}]`);
}

function rowMaker(fields: Record<string, SQLiteColumn | SQL>): (values: unknown[]) => unknown {
  const names = Object.keys(fields);
  const parts = Object.values(fields).map((field, at) => ({ source: `from[${at}]`, convert: decoderOf(field) }));
  return functionOf(parts, (items) => `{${items.map((item, at) => `${JSON.stringify(names[at])}: ${item}`)}}`);
}

interface Part {
  source: string;
  convert?: (value: unknown) => unknown;
}

/** V8 builds a literal ten times as fast as it fills an object in a loop. Only names from the schema go into the text. */
function functionOf(parts: Part[], literal: (items: string[]) => string) {
  const items = parts.map(({ source, convert }, at) => (convert ? `convert[${at}](${source})` : source));
  return new Function("convert", `return (from) => (${literal(items)})`)(parts.map(({ convert }) => convert));
}

function encoderOf(name: string, column: unknown): Part["convert"] {
  const encode = isConverted(column) ? (value: unknown) => column.mapToDriverValue(value) : undefined;
  const nothing = is(column, Column) && column.dataType === "json" && column.notNull ? "null" : null;
  return (value) => {
    if (value === undefined) throw new Error(`The query was given no "${name}".`);
    return value === null ? nothing : encode ? encode(value) : value;
  };
}

function decoderOf(column: SQLiteColumn | SQL): Part["convert"] {
  if (!isConverted(column)) return undefined;
  return (value) => (value === null || value === "null" ? null : column.mapFromDriverValue(value));
}

function isConverted(column: unknown): column is Column {
  return is(column, Column) && column.dataType !== "string" && column.dataType !== "number";
}
