import Sqlite from "better-sqlite3";
import { joinDatabase } from "../../db/connection";
import { openBoard } from "./in-process.js";
import { medians, newDir, timed } from "./measure.js";

/**
 * How long SQLite alone takes for a graph, in milliseconds. Every statement that Muster runs for it is noted, and run again
 * in a copy of the database, with the same commits and settings. Nothing is checked, scheduled or started.
 */
export async function timeSqlAlone(graph) {
  const board = await openBoard();
  const copy = `${newDir()}/copy.db`;
  new Sqlite(board.home.database).exec(`vacuum into '${copy}'`).close();
  const twin = joinDatabase(copy).$client;
  const [ms] = await medians(9, async () => {
    const calls = await callsDuring(() => board.run(graph));
    const statements = new Map([...new Set(calls.map(({ sql }) => sql))].map((sql) => [sql, twin.prepare(sql)]));
    for (const statement of statements.values()) if (statement.reader) statement.raw();
    return timed(() => {
      for (const { sql, method, values } of calls) statements.get(sql)[method](...values);
    });
  });
  twin.close();
  await board.close();
  return ms;
}

async function callsDuring(work) {
  const statement = Object.getPrototypeOf(new Sqlite(":memory:").prepare("select 1"));
  const { run, get, all } = statement;
  const calls = [];
  for (const [method, original] of Object.entries({ run, get, all }))
    statement[method] = function (...values) {
      calls.push({ sql: this.source, method, values });
      return original.apply(this, values);
    };
  await work().finally(() => Object.assign(statement, { run, get, all }));
  return calls;
}
