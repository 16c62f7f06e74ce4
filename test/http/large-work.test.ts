import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { stringify } from "yaml";
import { jsonPieces } from "../../lib/server/json-pieces";
import { idIn, overHttp } from "../mcp/client";
import { eventually, serve, until } from "../support/server";

const CONFIG = { profiles: { elsewhere: { external: true } } };

/** Large enough for a thread. Only the first card can run. */
function planOf(count, first = "true") {
  const waiting = (_, index) => ({
    key: `c${index + 1}`,
    profile: "elsewhere",
    prompt: "Do your part.",
    after: [`c${index}`],
  });
  return { cards: [{ key: "c0", run: first }, ...Array.from({ length: count - 1 }, waiting)] };
}

function counter({ user }) {
  const sqlite = new Sqlite(user.home.database, { readonly: true });
  onTestFinished(() => void sqlite.close());
  return (table) => sqlite.prepare(`select count(*) from ${table}`).pluck().get();
}

test("a large swarm is stored, started, reported on, cancelled, exported and imported as a small one is", async () => {
  const server = await serve(CONFIG);
  const { api, user } = server;
  const plan = planOf(1200, `echo $$ > pid; ${until("never")}`);
  const draft = await server.start(plan, { draft: true, idempotencyKey: "once" });
  const { id } = draft;
  expect(draft.cards.map(({ key }) => key)).toEqual(plan.cards.map(({ key }) => key));
  expect((await server.start(plan, { draft: true, idempotencyKey: "once" })).id).toBe(id);

  const started = await api.startSwarm({ id });
  expect([started.counts.running, started.cards[1199].waitingOn.text]).toEqual([1, "Waiting for c1198 to finish."]);
  await user.pids("pid", 1);
  expect(JSON.stringify(await api.getTimeline({ id }))).toContain(started.cards[0].id);
  for (const format of ["csv", "plan", "mermaid", "json"])
    expect(await (await api.exportSwarm({ id, format })).text()).toContain("c1199");
  expect(await (await api.exportBoard({ name: "default", format: "csv" })).text()).toContain("running");
  expect((await api.getSwarmPlan({ id })).plan.phases[0].cards).toHaveLength(1200);
  expect((await api.previewReuse({ id })).leftOut).toEqual([]);
  expect((await api.getForecast({ id, brief: true })).seconds).toBeGreaterThan(0);
  expect((await api.getReport({ id, advice: false })).swarm.counts.running).toBe(1);
  expect((await api.adoptConfig({ id })).counts.running).toBe(1);
  expect((await api.saveTemplate({ name: "large", swarm: id })).replaced).toBe(false);
  expect(JSON.stringify(await api.fillTemplate({ name: "large" }))).toContain("c1199");
  await api.cancelSwarm({ id });
  expect((await api.getSwarm({ id, wait: 60, brief: true })).workers.busy).toBe(0);
  expect((await api.getReport({ id, advice: false })).swarm.counts.cancelled).toBe(1200);

  const archive = JSON.parse(await (await api.exportSwarm({ id })).text());
  const { swarms } = await api.importArchive({ archive, copy: true, allowCommands: true });
  expect(swarms).toMatchObject([{ status: "cancelled", cards: 1200, skipped: false }]);
  const { cards } = await api.getSwarm({ id: swarms[0].id });
  expect((await api.retryCard({ id: cards[0].id })).status).toBe("running");
  expect(counter(server)("cards")).toBe(2400);
  expect((await api.retrySwarm({ id })).counts).toMatchObject({ running: 1, queued: 1199 });
  expect((await api.rerunSwarm({ id, draft: true })).counts.draft).toBe(1200);
});

test("a large plan can be forecast, saved and started, and a large file of tasks imported twice into one draft", async () => {
  const { api, user } = await serve(CONFIG);
  const plan = planOf(1200);
  const { seconds } = await api.forecastPlan({ plan, brief: true });
  await api.savePlan({ name: "large", plan, cwd: user.dir });
  expect((await api.forecastSavedPlan({ name: "large" })).seconds).toBe(seconds);
  expect((await api.startPlan({ name: "large", brief: true })).cards).toHaveLength(1200);

  const rows = Array.from({ length: 1200 }, (_, index) => `t${index},A task with a title that is long enough to count`);
  const file = (lines) => ({
    name: "tasks.csv",
    content: btoa(["key,title", ...lines].join("\n")),
    profile: "elsewhere",
  });
  expect(JSON.stringify((await api.previewImport(file(rows))).plan)).toContain("t1199");
  const { swarm } = await api.importPlan(file(rows));
  expect((await api.importPlan(file(rows.slice(1)))).swarm).toMatchObject({ id: swarm.id, counts: { draft: 1199 } });
});

test("a large plan's faults have their lines, and a token's limits hold on the thread", async () => {
  const server = await serve(CONFIG);
  const plan = planOf(1200);
  plan.cards[1100].after = ["nobody"];
  const text = stringify(plan);
  // Lines count from 1, and the fault is on the one above: that of "after".
  const line = text.split("\n").findIndex((each) => each.includes("nobody"));
  await expect(server.start(text)).rejects.toMatchObject({ code: "bad_input", faults: [{ line }] });

  const { token } = await server.api.createToken({ name: "bot", role: "agent" });
  const body = JSON.stringify(planOf(1200));
  const answer = await server.fetch("/api/swarms", {
    method: "POST",
    body,
    headers: { Authorization: `Bearer ${token}` },
  });
  expect([answer.status, counter(server)("cards")]).toEqual([403, 0]);
});

test("a very large swarm is edited on the thread, and the scheduler follows", async () => {
  const server = await serve(CONFIG);
  const { api } = server;
  const cards = Array(20_002).fill({ profile: "elsewhere", prompt: "Do your part." });
  const { id, queue } = await server.start({ cards }, { brief: true });
  await api.deleteCard({ id: queue[0] });
  const moved = await api.moveCard({ id: queue[2], phase: "Cards", before: queue[1], brief: true });
  expect([moved.cards, moved.queue.slice(0, 3)]).toEqual([[], [queue[2], queue[1], queue[3]]]);
  expect((await api.editSwarm({ id, workers: 3 })).workers.limit).toBe(3);
});

test("a large swarm is cancelled while its cards race, and a retry that is refused changes nothing", async () => {
  const server = await serve(CONFIG);
  const { api } = server;
  const plan = { phases: [{ name: "All", onFailure: "continue", cards: Array(3000).fill({ run: "true" }) }] };
  const { id } = await server.start(plan, { brief: true });
  const { status, counts } = await api.cancelSwarm({ id });
  expect([status, counts.done + counts.cancelled]).toEqual(["cancelled", 3000]);
  await api.getSwarm({ id, wait: 60, brief: true });
  await api.shelveSwarm({ id });
  await expect(api.retrySwarm({ id })).rejects.toThrow("is shelved");
  expect((await api.unshelveSwarm({ id })).counts).toEqual(counts);

  const draft = await server.start(plan, { brief: true, draft: true });
  await api.cancelSwarm({ id: draft.id });
  await expect(api.retrySwarm({ id: draft.id })).rejects.toThrow("It never started");
  expect((await api.getSwarm({ id: draft.id, brief: true })).counts.cancelled).toBe(3000);
});

test.each([
  [
    "shelving is refused",
    (api, { id }) => expect(api.shelveSwarm({ id })).rejects.toThrow("is running"),
    { queued: 7999 },
  ],
  ["pruning passes it over", (api) => api.prune({ shelve: "1s" }), { queued: 7999 }],
  ["a cancelled card stays so", (api, { cards }) => api.cancelCard({ id: cards[0].id }), { cancelled: 1, running: 0 }],
])("in the middle of a large retry, %s", async (_, interfere, counts) => {
  const server = await serve(CONFIG);
  const { api } = server;
  const swarm = await server.start(planOf(8000, until("never")));
  const { id } = swarm;
  await api.cancelSwarm({ id });
  const count = counter(server);
  await eventually(() => count("runs where outcome is null")).toBe(0);
  await eventually(async () => (await api.prune({ shelve: "1s", dryRun: true })).shelved).toBe(1);

  const retried = api.retrySwarm({ id });
  await eventually(() => count("cards where status = 'queued'")).toBeGreaterThan(0);
  await interfere(api, swarm);
  await retried;
  expect(await api.getSwarm({ id, brief: true })).toMatchObject({ shelvedAt: null, counts });
});

test("others read and write while a plan is half stored, and a kill then leaves nothing of it", async () => {
  const server = await serve(CONFIG);
  const count = counter(server);
  const storing = server.start(planOf(40_000)).catch(() => "cut off");
  await eventually(() => count("cards")).toBeGreaterThan(0);
  const small = await server.start({ cards: [{ profile: "elsewhere", prompt: "Small." }] });
  expect((await server.api.listSwarms({})).swarms).toMatchObject([{ id: small.id }]);
  await server.kill();
  expect([await storing, count("staged_swarms")]).toEqual(["cut off", 1]);

  await server.user.serve();
  expect(["swarms", "cards", "dependencies", "staged_swarms"].map(count)).toEqual([1, 1, 0, 0]);
});

test("a plan that is too much for the heap is refused, and the server carries on", async () => {
  const server = await serve(CONFIG, { NODE_OPTIONS: "--max-old-space-size=80" });
  await expect(server.start(planOf(100_000))).rejects.toThrow("too little memory");
  expect((await server.run({ cards: [{ run: "true" }] })).status).toBe("done");
  expect(counter(server)("cards")).toBe(1);
});

test("an answer in pieces is the same JSON as one written whole", () => {
  const rows = Array.from({ length: 5000 }, (_, index) => ({ index, text: '"é\n😀', gone: undefined }));
  const value = {
    gone: undefined,
    none: null,
    at: new Date(0),
    list: [undefined, [1]],
    inner: { rows, deep: { rows: [] } },
  };
  const pieces = [...jsonPieces(value)];
  expect([pieces.length > 1, pieces.join("")]).toEqual([true, JSON.stringify(value)]);
});

test("the inputs in an order for another machine are sent one at a time", () => {
  const inputs = Array(20).fill({ summary: "x".repeat(100_000) });
  const pieces = [...jsonPieces({ orders: [{ kind: "open", input: { briefing: { inputs } } }] })];
  expect(Math.max(...pieces.map(({ length }) => length))).toBeLessThan(101_000);
});

test("a large plan is stored on the thread when a schedule starts it, and when it comes through MCP", async () => {
  const server = await serve(CONFIG);
  const { api, user } = server;
  const count = counter(server);
  const plan = planOf(8000);
  const client = await overHttp(server.url, server.token);
  const submitted = client.use("submit_plan", { plan, wait: 0 });
  // A change on the server's own thread is one commit, so nothing of it is ever seen staged.
  await eventually(() => count("staged_swarms")).toBe(1);
  expect((await api.getSwarm({ id: idIn(await submitted) })).cards).toHaveLength(8000);

  await api.savePlan({ name: "large", plan, cwd: user.dir });
  await api.saveSchedule({ name: "yearly", plan: "large", cron: "0 0 1 1 *" });
  await server.kill("SIGTERM");
  new Sqlite(user.home.database).exec("update schedules set next_at = 1").close();
  const next = await user.serve();
  await eventually(() => count("staged_swarms")).toBe(1);
  await eventually(async () => (await next.api.listFirings({ name: "yearly" })).firings).toMatchObject([
    { outcome: "started" },
  ]);
  expect(["cards", "staged_swarms"].map(count)).toEqual([16_000, 0]);
});
