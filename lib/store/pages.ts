import { and, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { SQLiteTable } from "drizzle-orm/sqlite-core";
import type { Database } from "../../db/connection";
import { given } from "./placeholders";

/** Reading or deleting this many takes a few milliseconds. */
export const ROWS_AT_ONCE = 1000;

interface Search {
  /** It must be one that an index gives in the order of the rows, or each page would go through the whole table. */
  scope?: SQL;
  condition?: SQL;
}

/**
 * Finds one value of each row that meets the condition, oldest first, a page at a time. Each page is a query of its own that
 * looks at a bounded number of rows, so it may be empty, and the caller may wait or write before the next.
 */
export function pager<Value>(db: Database, table: SQLiteTable, value: SQLWrapper, { scope, condition }: Search) {
  const query = db
    .select({ place: sql<number>`rowid`, value: sql<Value | null>`case when ${condition ?? sql`1`} then ${value} end` })
    .from(table)
    .where(and(scope, sql`rowid > ${given("after")}`))
    .orderBy(sql`rowid`)
    .limit(ROWS_AT_ONCE)
    .prepare();
  return function* (values: Record<string, unknown>): Generator<Value[]> {
    let after: number | undefined = 0;
    while (after !== undefined) {
      const rows = query.all({ ...values, after });
      after = rows[ROWS_AT_ONCE - 1]?.place;
      yield rows.flatMap(({ value }) => (value === null ? [] : [value]));
    }
  };
}
