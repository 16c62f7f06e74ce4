import { existsSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, test, vi } from "vitest";
import { handoffOf } from "../../lib/board/handoff";
import { card, cards, start } from "../support/board";

const WRITER = { profiles: { writer: { command: "true" } } };

const wide = (first, second) => ({ phases: [{ cards: cards("a", first) }, { cards: cards("b", second) }] });
const say = (swarm, key, summary) => swarm.end(key, { kind: "handed_off", handoff: handoffOf(summary) });
const briefingOf = (swarm, { run }) => swarm.board.api.getBriefing({ id: run.id });

function timesStored(text, { home }) {
  const sqlite = new Sqlite(home.database, { readonly: true });
  const tables = sqlite.prepare("select name from sqlite_master where type = 'table'").pluck().all();
  const rows = tables.flatMap((table) => sqlite.prepare(`select * from ${table}`).all());
  sqlite.close();
  return JSON.stringify(rows).split(text).length - 1;
}

test("a wide phase's handoffs, and the list of them, are read and stored once for all the cards that get them", async () => {
  const swarm = await start(wide(30, 20), { limits: { workers: 50 } });
  const read = vi.spyOn(swarm.board.runtime.store.sources, "ofPhase");
  for (const key of swarm.running()) await say(swarm, key, `<${key}>`);

  expect(read).toHaveBeenCalledTimes(1);
  expect([timesStored("<a7>", swarm.board), timesStored('\\"from\\":\\"a7\\"', swarm.board)]).toEqual([1, 1]);
  const { inputs } = await briefingOf(swarm, swarm.job("b20"));
  expect(inputs).toEqual(cards("a", 30).map(({ key }) => ({ from: key, status: "done", ...handoffOf(`<${key}>`) })));
  expect(existsSync(swarm.job("b20").files.dir)).toBe(false);
});

test("a sequence after a wide phase shares that phase's list too", async () => {
  const swarm = await start({ phases: [{ cards: cards("a", 8) }, { mode: "sequential", cards: cards("b", 3) }] });
  await swarm.finishAll();
  expect(timesStored('\\"from\\":\\"a7\\"', swarm.board)).toBe(1);
  const { inputs } = await briefingOf(swarm, swarm.board.history.at(-1));
  expect(inputs.map(({ summary }) => summary)).toEqual(
    [...cards("a", 8), card("b2")].map(({ key }) => `result of ${key}`),
  );
});

test("a briefing stays as it was given when an input is done again, and a later run gets the new result", async () => {
  const swarm = await start(
    { phases: [{ cards: [card("a", { profile: "writer" })] }, { workers: 1, cards: cards("b", 2) }] },
    WRITER,
  );
  await say(swarm, "a", "First.");
  const early = swarm.job("b1");
  await swarm.do("requestChanges", "a", { text: "Again." });
  await say(swarm, "a", "Second.");
  await swarm.finish("b1");

  expect(early.briefing.inputs[0].summary).toBe("First.");
  expect(swarm.job("b2").briefing.inputs[0].summary).toBe("Second.");
  await swarm.board.restart();
  expect((await briefingOf(swarm, early)).inputs).toMatchObject([{ from: "a", summary: "First." }]);
});

test("an archive has each briefing with its inputs in full", async () => {
  const swarm = await start(wide(30, 1), { limits: { workers: 50 } });
  await swarm.finishAll();
  const last = swarm.board.history.at(-1);
  const { files } = JSON.parse(await (await swarm.do("exportSwarm")).text()).swarms[0];
  const { content } = files.find(({ path }) => path === `runs/${last.run.id}/briefing.json`);
  expect(JSON.parse(content)).toEqual(await briefingOf(swarm, last));
  expect(content).toContain("result of a30");
});
