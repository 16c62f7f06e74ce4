import Sqlite from "better-sqlite3";
import { joinDatabase } from "../../db/connection";
import { openBoard } from "./in-process.js";
import { medians, newDir, timed } from "./measure.js";

/**
 * How long SQLite alone takes for a graph, in milliseconds. Every write that Muster makes for it is noted, and made again
 * in a copy of the database, with the same commits and settings. Nothing is read, checked or scheduled.
 */
export async function timeWritesAlone(graph) {
  const board = await openBoard();
  const copy = `${newDir()}/copy.db`;
  new Sqlite(board.home.database).exec(`vacuum into '${copy}'`).close();
  const twin = joinDatabase(copy).$client;
  const [ms] = await medians(9, async () => {
    const writes = await writesDuring(() => board.run(graph));
    const statements = new Map([...new Set(writes.map(({ sql }) => sql))].map((sql) => [sql, twin.prepare(sql)]));
    return timed(() => {
      for (const { sql, values } of writes) statements.get(sql).run(...values);
    });
  });
  twin.close();
  await board.close();
  return ms;
}

async function writesDuring(work) {
  const statement = Object.getPrototypeOf(new Sqlite(":memory:").prepare("select 1"));
  const { run } = statement;
  const writes = [];
  statement.run = function (...values) {
    writes.push({ sql: this.source, values });
    return run.apply(this, values);
  };
  await work().finally(() => Object.assign(statement, { run }));
  return writes;
}
