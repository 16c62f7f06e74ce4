import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { createClient } from "../../lib/contract/client";
import { tryToClaim } from "../../lib/server/claim-home";
import { restore } from "../../lib/server/restore";
import { startServer } from "../../lib/server/server";
import { openStore } from "../../lib/store/store";
import { homeAt } from "../../lib/system/home";
import { modelThat } from "../support/agents";
import { complete } from "../support/model-server";
import { tempDir } from "../support/temp";
import { VirtualClock } from "../support/virtual-clock";

/** Dumps of databases that earlier releases wrote, each named for its last migration. */
const STORED = join(import.meta.dirname, "databases");

function homeFrom(dump) {
  const home = homeAt(tempDir());
  const sqlite = new Sqlite(home.database);
  sqlite.exec(`PRAGMA foreign_keys = OFF; BEGIN; ${readFileSync(join(STORED, dump), "utf8")} COMMIT`).close();
  return home;
}

/** Every table's rows, in order, and the schema. */
function read(file) {
  const sqlite = new Sqlite(file);
  const names = sqlite.prepare("SELECT name FROM sqlite_master WHERE type = 'table'").pluck().all();
  const tables = names.map((name) => [name, sqlite.prepare(`SELECT * FROM ${name} ORDER BY rowid`).all()]);
  const schema = sqlite.prepare("SELECT sql FROM sqlite_master WHERE sql NOT NULL ORDER BY name").pluck().all();
  const faults = [...sqlite.pragma("foreign_key_check"), sqlite.pragma("integrity_check", { simple: true })];
  sqlite.close();
  const { __drizzle_migrations: migrations, ...rows } = Object.fromEntries(tables);
  return { rows, migrations, faults, schema: schema.map((sql) => sql.replace(/\s+/g, " ")) };
}

test.each(readdirSync(STORED))("%s is backed up, then migrated with every value as it was", (dump) => {
  const [home, fresh] = [homeFrom(dump), homeAt(tempDir())];
  const before = read(home.database);
  for (const each of [home, home, fresh]) openStore(each.database).close();

  const after = read(home.database);
  expect(after.rows).toMatchObject(before.rows);
  expect(after.faults).toEqual(["ok"]);
  expect(after.schema).toEqual(read(fresh.database).schema);
  expect(readdirSync(fresh.root)).not.toContain("backups");
  const backups = existsSync(home.backups) ? readdirSync(home.backups) : [];
  const wasMigrated = after.migrations.length > before.migrations.length;
  expect(backups.map((name) => read(join(home.backups, name)))).toEqual(wasMigrated ? [before] : []);
});

test("a database that cannot be backed up is not migrated", () => {
  const home = homeFrom("0000.sql");
  writeFileSync(home.backups, "in the way");
  expect(() => openStore(home.database)).toThrow("so it has not been migrated");
  expect(read(home.database).migrations).toHaveLength(1);
});

test("the backup from before a migration restores, and leaves the home's files alone", async () => {
  const home = homeFrom("0000.sql");
  openStore(home.database).close();
  mkdirSync(home.run("kept").dir, { recursive: true });
  const { files, paused } = await restore(join(home.backups, "before-migration-0001.db"), home, Date.now());
  expect([files, paused.map(({ title }) => title)]).toEqual([null, ["Talking", "Running"]]);
  expect(readdirSync(join(home.root, "runs"))).toEqual(["kept"]);
});

/** Serves the home, and reads every swarm and card that its database has. */
async function serveAndReadAll(home, env = {}, clock = undefined) {
  const { swarms, cards: stored } = read(home.database).rows;
  const options = { host: "127.0.0.1", port: 0, env: { PATH: process.env.PATH, ...env }, clock };
  const server = await startServer(tryToClaim(home), options);
  onTestFinished(() => server.close());
  const api = createClient(server);
  for (const { id } of swarms) {
    const { cards } = await api.getSwarm({ id });
    expect(cards).toHaveLength(stored.filter((card) => card.swarm_id === id).length);
    for (const card of cards) expect((await api.getCard({ id: card.id })).key).toBe(card.key);
    expect((await api.getReport({ id })).swarm.id).toBe(id);
    expect(JSON.parse(await (await api.exportSwarm({ id })).text()).swarms[0].cards).toHaveLength(cards.length);
  }
  return { api, named: (title) => ({ id: swarms.find((swarm) => swarm.title === title).id }) };
}

test("all of the first release's board can be read, and its work goes on", async () => {
  const { api, named } = await serveAndReadAll(homeFrom("0000.sql"));
  expect((await api.getSwarm(named("Delegating"))).cards).toMatchObject([
    { handoff: { data: { score: 3 } }, usage: { inputTokens: 300 } },
    { parent: "lead", handoff: { summary: "helped" } },
  ]);
  expect((await api.getSwarm(named("Grüße 日本語"))).git.merged).toMatchObject({ into: "main" });
  expect((await api.listNeeds({})).needs.map(({ kind }) => kind).sort()).toEqual([
    "attention",
    "failure",
    "gate",
    "question",
    "review",
  ]);
  expect((await api.listMessages(named("Talking"))).messages).toMatchObject([{ text: "Hello." }]);
  expect((await api.listTokens({})).tokens).toHaveLength(2);
  expect((await api.listSchedules({})).schedules).toMatchObject([{ name: "every-night", paused: true }]);
  expect((await api.listExperiments({})).experiments).toMatchObject([{ title: "Two ways", status: "done" }]);

  await api.approvePhase({ id: (await api.getSwarm(named("Gated"))).phases[1].id });
  // Its command was cut short.
  await api.retrySwarm(named("Running"));
  for (const title of ["Gated", "Running"]) {
    expect((await api.getSwarm({ ...named(title), wait: 80 })).status).toBe("done");
  }
});

test("a duration that an earlier release stored is recalled, and added to", () => {
  const store = openStore(homeFrom("0003.sql").database);
  onTestFinished(() => store.close());
  const swarm = store.listings.swarms({}).find(({ item }) => item.title === "Shelved").item;
  const [card] = store.cards.ofSwarm(swarm.id);
  const before = store.history.recall(card, swarm);
  expect(before).toMatchObject({ basis: "card", samples: [{ seconds: expect.any(Number) }] });
  store.history.save(card, swarm, { seconds: 7, usd: null });
  expect(store.history.recall(card, swarm).samples).toEqual([...before.samples, { seconds: 7, usd: null }]);
});

test("0003.sql has rows in every table", () => {
  const tables = Object.entries(read(homeFrom("0003.sql").database).rows);
  expect(tables).toHaveLength(37);
  expect(tables.filter(([, rows]) => rows.length === 0)).toEqual([]);
});

test("all of the board in 0003.sql can be read", async () => {
  const { api, named } = await serveAndReadAll(homeFrom("0003.sql"), { HOME: tempDir() });
  const { git, cards } = await api.getSwarm(named("Grüße 日本語"));
  expect(git.merged).toMatchObject({ into: "main" });
  expect(cards[0]).toMatchObject({ handoff: { summary: "wrote" }, verifiedBy: ["owns", "check", "review"] });
  expect((await api.getSwarmPlan(named("Grüße 日本語"))).plan.phases[0].cards[0]).toMatchObject({
    ...{ check: "test -e a.txt", owns: ["a.txt"], review: "reviewer", rounds: 2, priority: 2, estimate: 5 },
    ...{ attempts: 2, timeout: 600, budget: { tokens: 50_000, usd: 1 } },
  });
  expect((await api.getSwarm(named("Delegating"))).cards).toMatchObject([
    { handoff: { data: { score: 3 } } },
    { parent: "lead", handoff: { summary: "Helped." } },
  ]);
  expect(await api.listMessages(named("Talking"))).toMatchObject({
    messages: [{ text: "Which port?" }, { text: "8080" }],
    notes: [{ text: "We use tabs." }, { text: "The port is 8080." }],
  });
  expect((await api.getSwarm(named("Shelved"))).shelvedAt).not.toBeNull();
  expect((await api.listTokens({})).tokens).toHaveLength(2);
  expect((await api.listTemplates({})).templates.map(({ name }) => name)).toContain("say");
  expect((await api.listFirings({ name: "every-minute" })).firings).toMatchObject([{ status: "done" }]);
  expect((await api.listDeliveries({})).deliveries).toHaveLength(13);
  expect((await api.listExperiments({})).experiments).toMatchObject([{ title: "Two ways", status: "done" }]);
});

test("the work that 0003.sql left running, deferred, blocked, in review and queued goes on", async () => {
  const [home, HOME, model] = [homeFrom("0003.sql"), tempDir(), await modelThat(() => complete("Chosen."))];
  writeFileSync(home.config, JSON.stringify({ endpoints: { local: { url: model.url, free: true } } }));
  // The commands of the running card and the deferred one wait for this file.
  writeFileSync(join(HOME, "go"), "");
  // On this clock the deferral is over, whatever the date is.
  const { api, named } = await serveAndReadAll(home, { HOME }, new VirtualClock());
  const [, blocked, review, cutShort] = (await api.getSwarm(named("Unfinished"))).cards;
  expect([blocked.status, review.status]).toEqual(["blocked", "review"]);
  await api.answerCard({ id: blocked.id, text: "That one." });
  await api.approveCard({ id: review.id });
  await api.retryCard({ id: cutShort.id });
  await api.approvePhase({ id: (await api.getSwarm(named("Gated"))).phases[1].id });
  for (const title of ["Gated", "Unfinished"]) {
    expect((await api.getSwarm({ ...named(title), wait: 80 })).status).toBe("done");
  }
  const outcomesOf = async ({ id }) => (await api.getCard({ id })).runs.map(({ outcome }) => outcome).join(" ");
  expect(await Promise.all((await api.getSwarm(named("Unfinished"))).cards.map(outcomesOf))).toEqual([
    "deferred handed_off",
    "blocked handed_off",
    "handed_off",
    "interrupted handed_off",
    "handed_off",
  ]);
});
