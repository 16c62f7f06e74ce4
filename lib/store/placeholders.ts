import { getTableColumns, type Placeholder, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";

/* Every query in the store is prepared once: building one for each call costs forty times as much. */

export const given = sql.placeholder;

/** Whether the value is the one that is given under this name. */
export function matches(value: SQLWrapper, name: string): SQL {
  return sql`${value} = ${given(name)}`;
}

/** Whether the value is in the list that is given as JSON. */
export function among(value: SQLWrapper, name: string): SQL {
  return sql`${value} in (select value from json_each(${given(name)}))`;
}

/** For selecting part of a row. */
export function someColumns<Table extends SQLiteTable, Name extends keyof Table>(table: Table, names: Name[]) {
  return Object.fromEntries(names.map((name) => [name, table[name]])) as Pick<Table, Name>;
}

/** For inserting a whole row. */
export function everyColumn<Table extends SQLiteTable>(table: Table) {
  const names = Object.keys(getTableColumns(table));
  return Object.fromEntries(names.map((name) => [name, given(name)])) as Record<
    keyof Table["$inferSelect"],
    Placeholder
  >;
}

/** For updating these columns. Drizzle takes placeholders there, although its types only admit SQL. */
export function columns<Name extends string>(...names: Name[]) {
  return Object.fromEntries(names.map((name) => [name, given(name)])) as unknown as Record<Name, SQL>;
}

/** For a column of JSON, in which a null may be stored as NULL or as the text `null`. */
export function isSet(column: SQLWrapper): SQL {
  return sql`(coalesce(${column}, 'null') <> 'null')`;
}
