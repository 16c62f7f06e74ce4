import { join } from "node:path";
import Database from "better-sqlite3";
import { expect, test } from "vitest";
import { OWNER } from "../../lib/board/event";
import { perform } from "../../lib/server/perform";
import { say, sayJson } from "../cli/say";
import { card, openBoard } from "../support/board";
import { serve } from "../support/server";

const DAY = 86_400;
const config = { profiles: { coder: { command: "true" }, writer: { command: "true" }, own: { acp: ["agent"] } } };
const plan = (title, more = {}) => ({ title, cards: [card("a", { profile: "coder" })], ...more });

function requestOf(usd, at, more = {}) {
  const tokens = { inputTokens: 100, outputTokens: 10, cachedTokens: 0 };
  return {
    model: "big",
    url: null,
    fallback: false,
    estimated: false,
    ...tokens,
    usd,
    startedAt: at,
    endedAt: at,
    ...more,
  };
}

/** Puts a request on the record of a card's live run. */
function spend(swarm, key, usd, more) {
  const { id: runId, cardId, swarmId } = swarm.job(key).run;
  const { runtime, clock } = swarm.board;
  const request = { ...requestOf(usd, clock.now(), more), runId, cardId, swarmId };
  return runtime.dispatcher.change(OWNER, (tx) => tx.addRequest(request));
}

const brief = ({ rows }) => rows.map(({ name, usd }) => [name, usd]);
const titles = (swarms) => swarms.map(({ title }) => title);

test("cost is the same total by swarm, profile and model, with loose, shelved and pruned work in it", async () => {
  const board = await openBoard(config);
  const old = await board.start(
    plan("Old", { cards: [card("a", { profile: "coder" }), card("b", { profile: "writer" })] }),
  );
  await spend(old, "a", 1);
  await spend(old, "a", 2, { model: "small" });
  await spend(old, "b", 4);
  await old.finishAll();
  await old.do("shelveSwarm");
  await board.pass(8 * DAY);
  await board.api.prune({ events: "1d", logs: "1d" });
  const errand = await board.api.createCard({ card: { key: "e", title: "Errand", prompt: "Go.", profile: "coder" } });
  await spend(board.swarm(errand.swarmId), "e", 8);

  const bySwarm = await board.api.getCost();
  expect(bySwarm).toMatchObject({ usd: 15, inputTokens: 400, outputTokens: 40, requests: 4 });
  expect(bySwarm.rows).toMatchObject([
    { name: "Errand", usd: 8, swarm: { loose: true } },
    { name: "Old", usd: 7, swarm: { id: old.id } },
  ]);
  expect(brief(await board.api.getCost({ by: "profile" }))).toEqual([
    ["coder", 11],
    ["writer", 4],
  ]);
  expect(brief(await board.api.getCost({ by: "model" }))).toEqual([
    ["big", 13],
    ["small", 2],
  ]);
  expect(brief(await board.api.getCost({ since: "7d" }))).toEqual([["Errand", 8]]);
});

test("unknown cost is null, beside the part that is known", async () => {
  const board = await openBoard(config);
  expect(await board.api.getCost()).toMatchObject({ usd: null, requests: 0, rows: [] });
  const swarm = await board.start(plan("Mixed"));
  await spend(swarm, "a", 2);
  await spend(swarm, "a", null, { model: "unlisted" });
  await spend(swarm, "a", 5, { model: "guessed", estimated: true });
  await spend(swarm, "a", 0, { model: "local", estimated: true });
  const cost = await board.api.getCost({ by: "model" });
  expect(cost).toMatchObject({ usd: null, knownUsd: 2, requests: 4, unpricedRequests: 2 });
  expect(brief(cost)).toEqual([
    ["big", 2],
    ["guessed", null],
    ["local", 0],
    ["unlisted", null],
  ]);
});

test("an agent's attempt that reported no usage makes the total unknown, and a run that only carries one on does not", async () => {
  const board = await openBoard(config);
  const swarm = await board.start({
    cards: ["told", "silent"].map((key) => card(key, { profile: "own", review: true })),
  });
  await spend(swarm, "told", 3);
  await swarm.finish("told");
  await swarm.do("requestChanges", "told", { text: "Again." });
  await swarm.finish("told");
  expect(await board.api.getCost()).toMatchObject({ usd: 3, unmeteredRuns: 0 });
  await swarm.finish("silent");
  await swarm.do("requestChanges", "silent", { text: "Again." });
  await swarm.finish("silent");
  for (const by of ["swarm", "profile", "model", "day"])
    expect(await board.api.getCost({ by })).toMatchObject({ usd: null, knownUsd: 3, unmeteredRuns: 1 });
});

test("a day is one of the given time zone, whatever its offset and when its clocks change", async () => {
  const board = await openBoard(config);
  const swarm = await board.start(plan("Nights"));
  const times = ["2031-03-08T18:14:59.999Z", "2031-03-08T18:15:00Z", "2031-03-10T03:59:00Z", "2031-03-10T04:00:00Z"];
  for (const [index, time] of times.entries()) await spend(swarm, "a", 2 ** index, { endedAt: Date.parse(time) });
  const days = async (timeZone) => Object.fromEntries(brief(await board.api.getCost({ by: "day", timeZone })));
  expect(await days("Asia/Kathmandu")).toEqual({ "2031-03-08": 1, "2031-03-09": 2, "2031-03-10": 12 });
  expect(await days("America/New_York")).toEqual({ "2031-03-08": 3, "2031-03-09": 4, "2031-03-10": 8 });
  await expect(days("Mars/Olympus")).rejects.toThrow("must be an IANA name");
});

test("the overview has what needs a person, what is under way and what ended, on every board", async () => {
  const board = await openBoard(config);
  await board.api.createBoard({ name: "shop" });
  await board.pass(20 * DAY);
  const before = await board.start(plan("Before"));
  await spend(before, "a", 1);
  await before.finishAll();
  const { at: endedAfter } = await board.api.getOverview();
  await board.pass(2 * DAY);
  const swarms = {};
  for (const title of ["Done", "Shelved", "Running", "Paused"]) swarms[title] = await board.start(plan(title));
  await spend(swarms.Done, "a", 2);
  await swarms.Done.finishAll();
  await swarms.Shelved.finishAll();
  await swarms.Shelved.do("shelveSwarm");
  await swarms.Paused.do("pauseSwarm");
  await board.start(plan("Draft"), { draft: true });
  await board.pass(60);
  const errand = await board.api.createCard({ card: { key: "e", title: "Errand", run: "false", board: "shop" } });
  await board.swarm(errand.swarmId).fail("e");

  const overview = await board.api.getOverview({ endedAfter, timeZone: "UTC" });
  expect(overview.ended).toMatchObject([
    { title: "Errand", status: "failed", cardId: errand.id, usd: null },
    { title: "Done", cardId: null, usd: 2 },
  ]);
  expect(titles(overview.underWay)).toEqual(["Running", "Paused"]);
  expect(overview.needs).toMatchObject([{ kind: "failure", cardId: errand.id }]);
  expect(overview.boards).toEqual([
    { name: "default", needs: 0, underWay: 2, ended: 1 },
    { name: "shop", needs: 1, underWay: 0, ended: 1 },
  ]);
  const { usd, rows } = overview.spending;
  expect([usd, rows.length, rows.at(-1).name]).toEqual([3, 14, new Date(overview.at).toISOString().slice(0, 10)]);
  expect(titles((await board.api.getOverview()).ended)).toEqual(["Errand", "Done"]);
  expect((await board.api.getOverview({ endedAfter: overview.at })).ended).toEqual([]);
});

test("a narrowed token gets only its own boards and profiles", async () => {
  const board = await openBoard(config);
  await board.api.createBoard({ name: "shop" });
  const here = await board.start(
    plan("Here", { cards: [card("a", { profile: "coder" }), card("b", { profile: "writer" })] }),
  );
  const there = await board.start(plan("There", { board: "shop" }));
  await spend(here, "a", 1);
  await spend(here, "b", 2);
  await spend(there, "a", 4);
  await there.fail("a");
  async function viewOf(name, limits) {
    await board.api.createToken({ name, role: "reviewer", ...limits });
    const call = { ...board.runtime, actor: { role: "reviewer", name }, signal: new AbortController().signal };
    return { cost: await perform("getCost", {}, call), ...(await perform("getOverview", {}, call)) };
  }

  expect(await viewOf("shopper", { boards: ["shop"] })).toMatchObject({
    cost: { usd: 4, rows: [{ name: "There" }] },
    boards: [{ name: "shop" }],
    underWay: [],
    spending: { usd: 4 },
  });
  expect(await viewOf("editor", { profiles: ["writer"] })).toMatchObject({
    cost: { usd: 2, rows: [{ name: "Here" }] },
    underWay: [{ title: "Here", usd: null }],
    needs: [],
    ended: [],
    spending: { usd: 2 },
  });
});

test("muster cost prints rows, a total that says what it leaves out, and JSON", async () => {
  const server = await serve();
  const { user } = server;
  expect(await say(user, "cost")).toMatchObject({ code: 0, stdout: "", stderr: "No use of a model is on record.\n" });
  const { id } = await server.run({ title: "Audit", cards: [card("a")] });
  const db = new Database(join(user.home.root, "muster.db"));
  db.exec(`insert into model_requests
    (swarm_id, card_id, run_id, model, fallback, estimated, input_tokens, output_tokens, cached_tokens, usd, started_at, ended_at)
    select swarm_id, card_id, id, column1, 0, 0, 1000, 50, 0, column2, started_at, ended_at
    from runs, (values ('big', 1.5), ('unlisted', null))`).close();

  const [bySwarm, byModel, json, bare] = await Promise.all([
    say(user, "cost"),
    say(user, "cost", "--by", "model"),
    sayJson(user, "cost", "--since", "7d", "--by", "day"),
    say(user, "cost", "--since", "7"),
  ]);
  expect(bySwarm.stdout).toBe(`${id}\tdefault\tAudit\t2,000\t100\tat least $1.50\n`);
  expect(bySwarm.stderr).toContain(
    "at least $1.50, for 2,000 tokens in and 100 out. The cost of 1 of 2 requests is unknown.",
  );
  expect(byModel.stdout).toBe("big\t1,000\t50\t$1.50\nunlisted\t1,000\t50\tunknown\n");
  expect(json).toMatchObject({ usd: null, inputTokens: 2000, outputTokens: 100, rows: [{ knownUsd: 1.5 }] });
  expect(bare).toMatchObject({ code: 2, stderr: expect.stringContaining("must have a unit") });
});

test("a swarm whose cost is partly known shows the part that the sum of costs does", async () => {
  const board = await openBoard(config);
  const swarm = await board.start(plan("Mixed"));
  await spend(swarm, "a", 0.44);
  await spend(swarm, "a", null);
  await spend(swarm, "a", 9, { estimated: true });
  await swarm.finishAll();
  const amounts = { usd: null, knownUsd: 0.44 };
  expect((await board.api.getOverview()).ended).toMatchObject([amounts]);
  expect(await board.api.getCost()).toMatchObject(amounts);
});
