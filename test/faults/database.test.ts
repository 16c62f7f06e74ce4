import { closeSync, openSync, readFileSync, writeFileSync, writeSync } from "node:fs";
import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test } from "vitest";
import { card, cards } from "../support/board";
import { eventually, serve, until } from "../support/server";
import { outcomesOf } from "./support";

const DAMAGED = /^The database \S+ is damaged\. .*`muster restore FILE`.*\n?$/;
const LOCKED = /^The database \S+ is locked by another program\. Close that program.*\n?$/;
const PAIR = { cards: [card("a", { run: `echo >> started; ${until("go")}`, attempts: 2 }), card("b", { after: "a" })] };

function connect({ home }) {
  const sqlite = new Sqlite(home.database);
  onTestFinished(() => sqlite.close());
  return sqlite;
}

/** Both ways of starting give the one error, and exit. */
async function expectNoStart(user, error) {
  for (const start of [() => user.muster(["serve", "--port", "0"]), () => user.run({ cards: [card("a")] })]) {
    const { code, stderr } = await start().ended;
    expect([code, stderr]).toEqual([2, expect.stringMatching(error)]);
  }
}

/** Returns the function that overwrites the first page of the table, which is where every search of it begins. */
function aimAt(table, user) {
  const sqlite = new Sqlite(user.home.database, { readonly: true });
  const size = sqlite.pragma("page_size", { simple: true });
  const page = sqlite.prepare("SELECT rootpage FROM sqlite_master WHERE name = ?").pluck().get(table);
  sqlite.close();
  return () => {
    const file = openSync(user.home.database, "r+");
    writeSync(file, "x".repeat(size), (page - 1) * size);
    closeSync(file);
  };
}

const filesOf = ({ home }) => ["", "-wal"].map((suffix) => readFileSync(home.database + suffix, "latin1"));

test.each([
  ["its header", 0],
  ["its cards", 200_000],
])("a database with damage from %s on gives one clear error, and is left alone", async (_, from) => {
  const server = await serve();
  const { user } = server;
  await server.start({ cards: cards("c", 500) }, { draft: true });
  await server.kill("SIGTERM");
  const damaged = readFileSync(user.home.database).fill("x", from);
  writeFileSync(user.home.database, damaged);

  await expectNoStart(user, DAMAGED);
  expect(readFileSync(user.home.database).equals(damaged)).toBe(true);
});

test("damage that is met while serving is named everywhere, and the file and its log are then left alone", async () => {
  const first = await serve();
  const { user } = first;
  await first.api.savePlan({ name: "kept", plan: { cards: [card("a")] } });
  await first.kill("SIGTERM");
  const damage = aimAt("saved_plans", user);

  const server = await user.serve();
  const swarm = await server.start(PAIR);
  await user.lines("started");
  damage();
  const before = filesOf(user);
  const answer = await server.fetch("/api/plans/kept");
  expect([answer.status, (await answer.json()).detail]).toEqual([503, expect.stringMatching(DAMAGED)]);
  await eventually(async () => (await server.api.getStatus()).dispatcherError).toMatch(DAMAGED);
  await expect(server.api.pauseSwarm({ id: swarm.id })).rejects.toThrow(DAMAGED);
  expect((await user.run(PAIR).ended).stderr).toMatch(DAMAGED);

  user.write("go");
  await eventually(async () => (await server.api.getCard({ id: swarm.cards[0].id })).activity).toContain("is damaged");
  await server.kill("SIGTERM");
  expect(await server.command.ended).toMatchObject({ code: 0, stderr: expect.stringContaining("is damaged") });
  expect(filesOf(user).map((text, index) => text === before[index])).toEqual([true, true]);
});

test("while another program holds the database, writes are refused, reads go on, and no result is lost", async () => {
  const server = await serve();
  const { api, user } = server;
  const swarm = await server.start(PAIR);
  const { id } = swarm.cards[0];
  await user.lines("started");
  const other = connect(user).exec("BEGIN IMMEDIATE");
  await expect(api.addCard({ id: swarm.id, card: card("refused") })).rejects.toThrow(LOCKED);
  expect((await api.getStatus()).dispatcherError).toMatch(LOCKED);
  user.write("go");
  await eventually(async () => (await api.getCard({ id })).activity).toContain("is being kept");

  other.exec("ROLLBACK");
  expect(await server.settled(swarm)).toMatchObject({ status: "done", cards: [{ key: "a" }, { key: "b" }] });
  expect(outcomesOf(await api.getCard({ id }))).toEqual(["handed_off"]);
  expect((await api.getStatus()).dispatcherError).toBeNull();
});

test("a server does not start on a database that another program holds", async () => {
  const server = await serve();
  await server.kill("SIGTERM");
  connect(server.user).exec("BEGIN IMMEDIATE");
  await expectNoStart(server.user, LOCKED);
});

test("a server that cannot recover its runs leaves, and does not dispatch without the home's lock", async () => {
  const server = await serve();
  await server.start(PAIR);
  await server.user.lines("started");
  await server.kill();
  connect(server.user).exec(
    "CREATE TRIGGER refuse BEFORE UPDATE ON runs BEGIN SELECT RAISE(ROLLBACK, 'Not now.'); END",
  );
  await expectNoStart(server.user, /^Not now\.\n$/);
});

test("a database from a newer version is refused, and left as it is", async () => {
  const server = await serve();
  const { user } = server;
  await server.kill("SIGTERM");
  connect(user).exec("INSERT INTO __drizzle_migrations (hash, created_at) VALUES ('future', 9e15)").close();
  const before = readFileSync(user.home.database);
  await expectNoStart(user, /was written by a newer Muster\. Upgrade/);
  expect(readFileSync(user.home.database).equals(before)).toBe(true);
});

test("of servers that start together on a killed one's home, one serves and takes up its run", async () => {
  const killed = await serve();
  const { user } = killed;
  const swarm = await killed.start(PAIR);
  await user.lines("started");
  await killed.kill();

  const tries = await Promise.allSettled([user.serve(), user.serve(), user.serve()]);
  const [server, ...others] = tries.flatMap(({ value }) => value ?? []);
  const refusal = expect.stringContaining(`already serving this home at ${server.url}`);
  expect([others, tries.flatMap(({ reason }) => reason?.message ?? [])]).toEqual([[], [refusal, refusal]]);
  user.write("go");
  await server.settled(swarm);
  expect(outcomesOf(await server.api.getCard({ id: swarm.cards[0].id }))).toEqual(["interrupted", "handed_off"]);
});
