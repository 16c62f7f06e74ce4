import Sqlite from "better-sqlite3";
import { count, eq, sql } from "drizzle-orm";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { BaseSQLiteDatabase, integer, SQLiteSyncDialect, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { expect, test } from "vitest";
import { QuickSession } from "../../db/quick-session";

const shelves = sqliteTable("shelves", {
  id: integer().primaryKey(),
  open: integer({ mode: "boolean" }),
  labels: text({ mode: "json" }),
});
const books = sqliteTable("books", { id: integer().primaryKey(), shelf: integer(), title: text() });

/** The same database, through Drizzle's own session and through the quick one. */
function bothWays() {
  const sqlite = new Sqlite(":memory:").exec(`
    create table shelves (id integer primary key, open integer, labels text);
    create table books (id integer primary key, shelf integer, title text);
    insert into shelves values (1, 1, '["a"]'), (2, 0, null), (3, null, '{"b":0}');
    insert into books values (1, 1, ''), (2, 1, null);
  `);
  const dialect = new SQLiteSyncDialect();
  return [drizzle(sqlite), new BaseSQLiteDatabase("sync", dialect, new QuickSession(sqlite, dialect), undefined)];
}

const QUERIES = {
  "every column": (db) => db.select().from(shelves),
  "a placeholder that has to be encoded": (db) =>
    db
      .select()
      .from(shelves)
      .where(eq(shelves.open, sql.param(sql.placeholder("open"), shelves.open))),
  "a fixed parameter that matches nothing": (db) => db.select().from(shelves).where(eq(shelves.id, 9)),
  "an outer join": (db) =>
    db.select({ id: shelves.id, book: books }).from(shelves).leftJoin(books, eq(books.shelf, shelves.id)),
  expressions: (db) => db.select({ all: count(), 'a "name"': sql`max(id)`.mapWith(String).as("most") }).from(books),
};

test.each(Object.keys(QUERIES))("it reads %s as Drizzle does", (name) => {
  const [usual, quick] = bothWays().map((db) => QUERIES[name](db).prepare());
  expect(quick.all({ open: false })).toEqual(usual.all({ open: false }));
  expect(quick.get({ open: false })).toEqual(usual.get({ open: false }));
});

test("it writes what Drizzle reads, and names a value that was not given", () => {
  const [usual, quick] = bothWays();
  const insert = quick
    .insert(shelves)
    .values({ id: 4, open: sql.placeholder("open"), labels: sql.placeholder("labels") })
    .prepare();
  expect(() => insert.run({ open: true })).toThrow('given no "labels"');
  expect(insert.run({ open: true, labels: ["x"] }).changes).toBe(1);
  expect(usual.select().from(shelves).where(eq(shelves.id, 4)).get()).toEqual({ id: 4, open: true, labels: ["x"] });
});
