import Sqlite from "better-sqlite3";
import { drizzle } from "drizzle-orm/better-sqlite3";
import { integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import { expect, test } from "vitest";
import { matches } from "../../lib/store/placeholders";
import { finder, inserter, updater } from "../../lib/store/statements";

const shelves = sqliteTable("shelves", {
  isOpen: integer({ mode: "boolean" }),
  id: text().primaryKey(),
  labels: text({ mode: "json" }),
  title: text(),
});

function open() {
  const sqlite = new Sqlite(":memory:").exec(`
    create table shelves (id text primary key, title text, is_open integer, labels text);
    insert into shelves values ('a', '', 1, '["a"]'), ('b', null, 0, null), ('c', 'C', null, '{"b":0}');
  `);
  const db = drizzle(sqlite, { casing: "snake_case" });
  const rows = {
    find: finder(db, shelves, shelves.id),
    insert: inserter(db, shelves),
    updater: (names) => updater(db, shelves, matches(shelves.id, "id"), names),
  };
  return { rows, all: () => db.select().from(shelves).all() };
}

test("it reads every column as Drizzle does, and nothing for an unknown id", () => {
  const { rows, all } = open();
  expect(["a", "b", "c"].map(rows.find)).toStrictEqual(all());
  expect(rows.find("d")).toBeUndefined();
});

test("it writes what Drizzle reads, and updates only the named columns of one row", () => {
  const { rows, all } = open();
  const [before, added] = [all(), { id: "d", isOpen: true, labels: ["x"], title: "D" }];
  rows.insert(added);
  expect(all()).toEqual([...before, added]);
  rows.updater(["labels", "isOpen"])({ id: "d", isOpen: false, labels: null, title: "Changed" });
  expect(all()).toEqual([...before, { ...added, isOpen: false, labels: null }]);
});

test("it names a value that was not given", () => {
  expect(() => open().rows.insert({ id: "d", isOpen: true, title: "D" })).toThrow('given no "labels"');
});
