import assert from "node:assert/strict";
import { join } from "node:path";
import Database from "better-sqlite3";
import { fanOut } from "./graphs.js";
import { openBoard } from "./in-process.js";
import { medians, timed } from "./measure.js";
import { serve } from "./served.js";

const [SWARMS, CARDS, REQUESTS_PER_RUN] = [1000, 10, 10];
const HISTORY_MS = 30 * 24 * 60 * 60_000;

/** In milliseconds, over HTTP. Every swarm has ended since the last look, which is the most that an overview must count. */
export async function timeOverview() {
  const board = await openBoard();
  await board.run(fanOut(CARDS - 1));
  await board.close();
  const db = new Database(join(board.home.root, "muster.db"));
  copySwarm(db);
  addRequests(db);
  db.close();

  const { api, close } = await serve({}, board.home.root);
  const look = () => api.getOverview({ endedAfter: 0, timeZone: "Europe/Berlin" });
  const [overview, cost] = await medians(9, ...[look, () => api.getCost({})].map((ask) => () => timed(ask)));
  const { boards, spending } = await look();
  await close();
  assert.equal(boards[0].ended, SWARMS);
  assert(spending.rows.slice(0, -1).every(({ usd }) => usd > 0));
  return { overview, cost };
}

/** Copying the rows of one real swarm takes a moment, where running them all would take a minute. */
function copySwarm(db) {
  const unique = ["id", "swarm_id", "phase_id", "card_id", "after_id"];
  for (const table of ["swarms", "phases", "cards", "dependencies", "runs", "handoffs"]) {
    const values = db
      .pragma(`table_info(${table})`)
      .map(({ name }) => `"${name}"${unique.includes(name) ? " || nth" : ""}`);
    db.exec(`
      with recursive copies(nth) as (select 2 union all select nth + 1 from copies where nth < ${SWARMS})
      insert into ${table} select ${values.join(", ")} from copies cross join ${table}`);
  }
}

/** Spreads the runs evenly over the history, and gives each its model requests. */
function addRequests(db) {
  const step = Math.floor(HISTORY_MS / db.prepare("select count(*) from runs").pluck().get());
  db.exec(`
    update runs set started_at = started_at - ${HISTORY_MS} + rowid * ${step}, ended_at = ended_at - ${HISTORY_MS} + rowid * ${step};
    with recursive turns(turn) as (select 1 union all select turn + 1 from turns where turn < ${REQUESTS_PER_RUN})
    insert into model_requests
      (swarm_id, card_id, run_id, model, fallback, estimated, input_tokens, output_tokens, cached_tokens, usd, started_at, ended_at)
    select swarm_id, card_id, id, 'model', 0, 0, 9000, 400, 6000, 0.01, started_at, ended_at from runs cross join turns`);
}
