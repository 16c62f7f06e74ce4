import type Sqlite from "better-sqlite3";
import { Column, is, Param, Placeholder, type Query, SQL, Subquery } from "drizzle-orm";
import { BetterSQLiteSession } from "drizzle-orm/better-sqlite3";
import type { SelectedFieldsOrdered, SQLiteSyncDialect } from "drizzle-orm/sqlite-core";

type Values = Record<string, unknown>;
type Session = BetterSQLiteSession<Record<string, never>, Record<string, never>>;

/**
 * Drizzle works out anew, for every value of every call, what kind of parameter or column it has, and that costs
 * several times what SQLite does. This works it out once, when the query is prepared.
 */
export class QuickSession extends BetterSQLiteSession<Record<string, never>, Record<string, never>> {
  constructor(
    private readonly sqlite: Sqlite.Database,
    dialect: SQLiteSyncDialect,
  ) {
    super(sqlite, dialect, undefined);
  }

  override prepareQuery = ((...request: Parameters<Session["prepareQuery"]>) => {
    const [query, fields] = request;
    const prepared = super.prepareQuery(...request);
    if (request[4] !== undefined) return prepared;
    let calls: ReturnType<typeof callsOf> | undefined;
    const compiled = () => (calls ??= callsOf(this.sqlite, query, fields));
    return Object.assign(prepared, {
      run: (values: Values = {}) => compiled().run(values),
      get: (values: Values = {}) => compiled().get(values),
      all: (values: Values = {}) => compiled().all(values),
    });
  }) as Session["prepareQuery"];
}

function callsOf(sqlite: Sqlite.Database, query: Query, fields: SelectedFieldsOrdered | undefined) {
  const statement = sqlite.prepare(query.sql);
  if (fields) statement.raw();
  const binders = query.params.map(binderOf);
  const bind = (values: Values) => binders.map((binder) => binder(values));
  const shape = fields ? shaperOf(fields) : (row: unknown) => row;
  return {
    run: (values: Values) => statement.run(...bind(values)),
    all: (values: Values) => statement.all(...bind(values)).map(shape),
    get(values: Values) {
      const row = statement.get(...bind(values));
      return row && shape(row);
    },
  };
}

function binderOf(parameter: unknown): (values: Values) => unknown {
  const placeholder = is(parameter, Param) ? parameter.value : parameter;
  if (!is(placeholder, Placeholder)) return () => parameter;
  const { name } = placeholder;
  const encoder = is(parameter, Param) ? parameter.encoder : undefined;
  return (values) => {
    const value = values[name];
    if (value === undefined && !(name in values)) throw new Error(`The query was given no "${name}".`);
    return encoder ? encoder.mapToDriverValue(value) : value;
  };
}

/**
 * Writes the function that turns a row into an object. V8 keeps an object literal compact, and makes a slow hash table
 * of one that is given forty fields in a loop. The only text that goes into it is the names of the selected fields.
 */
function shaperOf(fields: SelectedFieldsOrdered): (row: unknown) => unknown {
  const decoders = fields.map(({ field }) => decoderOf(field));
  const places = fields.map(({ path }, index) => ({ path, index }));
  return new Function("decoders", `return (row) => (${literalOf(places)});`)(decoders);
}

function literalOf(places: { path: string[]; index: number }[]): string {
  const names = [...new Set(places.map(({ path }) => path[0]))];
  const entries = names.map((name) => {
    const own = places
      .filter(({ path }) => path[0] === name)
      .map(({ path, index }) => ({ path: path.slice(1), index }));
    // A table that an outer join did not find is null as a whole.
    const absent = own.map(({ index }) => `row[${index}] === null`).join(" && ");
    const [first] = own;
    const value =
      first?.path.length === 0 ? `decoders[${first.index}].mapFromDriverValue(row[${first.index}])` : literalOf(own);
    return `${JSON.stringify(name)}: ${absent} ? null : ${value}`;
  });
  return `{ ${entries.join(", ")} }`;
}

function decoderOf(field: unknown): unknown {
  if (is(field, Column)) return field;
  if (is(field, SQL.Aliased)) return decoderOf(field.sql);
  return is(field, Subquery) ? decoderOf(field._.sql) : (field as { decoder: unknown }).decoder;
}
