import { randomBytes } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import Sqlite from "better-sqlite3";
import { expect, test } from "vitest";
import { backUp } from "../../lib/features/upkeep/backup";
import { restore } from "../../lib/server/restore";
import { homeAt } from "../../lib/system/home";
import { card, openBoard } from "../support/board";
import { living, newUser, serve, until } from "../support/server";
import { tempDir } from "../support/temp";
import { boardWithTokens, FORBIDDEN } from "../support/tokens";

const REPORT = `echo said; seq 400000 > report.txt; echo '{"artifacts": ["report.txt"]}' > "$MUSTER_HANDOFF"`;

function inFile(file, work) {
  const sqlite = new Sqlite(file);
  try {
    return work(sqlite);
  } finally {
    sqlite.close();
  }
}

test("a live server's backup restores into another home with its files, and what was running waits", async () => {
  const server = await serve({ limits: { workers: 3 } });
  const { user } = server;
  const done = await server.runCard({ run: REPORT });
  await server.api.attachFile({ id: done.id, name: "empty.txt", content: "" });
  const live = await server.start({ title: "Live", cards: [{ run: `echo $$ >> pid; ${until("go")}`, attempts: 2 }] });
  const pids = await user.pids("pid");

  const file = join(user.dir, "copy.db");
  expect(await user.muster(["backup", "copy.db"]).ended).toMatchObject({ code: 0, stdout: `${file}\n` });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect(readdirSync(user.dir).filter((name) => name.startsWith("copy"))).toEqual(["copy.db"]);
  const paths = inFile(file, (sqlite) => sqlite.prepare("SELECT path FROM backup_files").pluck().all());
  expect(paths.filter((path) => !/^(runs|attachments)\//.test(path))).toEqual(["config.yaml"]);
  expect(await user.muster(["backup", "copy.db"]).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("is there already"),
  });
  const refused = await user.muster(["restore", file]).ended;
  expect([refused.code, refused.stderr]).toEqual([2, expect.stringContaining(`is running at ${server.url}`)]);

  const other = newUser();
  const restored = JSON.parse((await other.muster(["restore", file, "--json"]).ended).stdout);
  expect(restored.paused).toEqual([{ id: live.id, title: "Live" }]);
  const { api } = await other.serve();
  expect((await api.getStatus({})).workers).toEqual({ busy: 0, limit: 3 });
  expect(await living(pids)).toEqual(pids);

  const { handoff, attachments, runs } = await api.getCard({ id: done.id });
  expect(handoff.artifacts).toEqual([join(other.home.run(runs[0].id).artifacts, "report.txt")]);
  expect(readFileSync(handoff.artifacts[0], "utf8") === user.read("report.txt")).toBe(true);
  expect(statSync(join(other.home.attachment(attachments[0].id), "empty.txt")).size).toBe(0);
  expect(attachments[0].path).toContain(other.home.root);
  expect((await api.getTranscript({ id: runs[0].id })).entries).toMatchObject([{ text: "said\n" }]);

  user.write("go");
  await api.resumeSwarm({ id: live.id });
  expect(await api.getSwarm({ id: live.id, wait: 80 })).toMatchObject({ status: "done", cards: [{ attempts: 1 }] });
});

test("with no server, a killed one's last writes are backed up, and a restore keeps what it replaces", async () => {
  const first = await serve();
  const { user } = first;
  const earlier = await first.runCard({ run: "echo early" });
  await first.kill();
  const { path } = JSON.parse((await user.muster(["backup", "--json"]).ended).stdout);
  expect(path).toContain(user.home.backups);

  const second = await user.serve();
  const later = await second.runCard({ run: "echo late" });
  await second.kill();
  const { replaced } = await restore(path, user.home, Date.now());
  const cardsIn = (file) =>
    inFile(file, (sqlite) => sqlite.prepare("SELECT id FROM cards ORDER BY rowid").pluck().all());
  expect(cardsIn(user.home.database)).toEqual([earlier.id]);
  expect(cardsIn(join(replaced, "muster.db"))).toEqual([earlier.id, later.id]);
  expect(readdirSync(join(replaced, "runs"))).toHaveLength(2);
  expect(readFileSync(user.home.token, "utf8").trim()).toBe(first.token);
});

test("a backup made under writes is of one moment", async () => {
  const board = await openBoard();
  const plan = { cards: [card("a", { prompt: "x".repeat(3_000_000) }), card("b")] };
  for (let made = 0; made < 4; made++) await board.start(plan, { draft: true });
  let backup: { path: string } | undefined;
  const backingUp = board.api.createBackup().then((made) => (backup = made));
  while (!backup) await board.start({ cards: [card("a"), card("b")] }, { draft: true });
  await backingUp;
  const totals = "SELECT (SELECT count(*) FROM swarms) * 2, (SELECT count(*) FROM cards)";
  const [expected, cards] = inFile(backup.path, (sqlite) => sqlite.prepare(totals).raw().get());
  expect(cards).toBe(expected);
  expect(cards).toBeGreaterThanOrEqual(8);
  expect(inFile(backup.path, (sqlite) => sqlite.pragma("integrity_check", { simple: true }))).toBe("ok");
});

const withSql =
  (statement, ...values) =>
  (file) =>
    inFile(file, (sqlite) => sqlite.prepare(statement).run(...values));
const withFile = (path) => withSql("INSERT INTO backup_files VALUES (?, 33188, ?)", path, gzipSync("text"));

test.each([
  ["file is not a database", (file) => writeFileSync(file, "Dear reader, ".repeat(100))],
  ["is not a backup of Muster's", (file) => writeFileSync(file, "")],
  ["malformed", (file) => writeFileSync(file, readFileSync(file).subarray(0, 100_000))],
  ["incorrect header check", withSql("UPDATE backup_files SET content = zeroblob(40)")],
  ["a newer Muster", withSql("INSERT INTO __drizzle_migrations (hash, created_at) VALUES ('next', 9e12)")],
  ['names the file "token"', withFile("token")],
  ['names the file "runs/../../token"', withFile("runs/../../token")],
])("a faulty backup is refused, and the home is untouched: %s", async (cause, spoil) => {
  const board = await openBoard();
  const file = join(tempDir(), "backup.db");
  await backUp(board.home, file);
  spoil(file);
  const home = homeAt(tempDir());
  writeFileSync(home.database, "what was there");
  await expect(restore(file, home, 0)).rejects.toThrow(cause);
  expect(readdirSync(home.root).sort()).toEqual(["lock", "muster.db"]);
  expect(readFileSync(home.database, "utf8")).toBe("what was there");
});

test("a damaged database is not passed off as a backup", async () => {
  const board = await openBoard();
  await board.start({ cards: [card("a")] }, { draft: true });
  board.kill();
  const page = inFile(board.home.database, (sqlite) =>
    sqlite.prepare("SELECT rootpage FROM sqlite_master WHERE name = 'cards'").pluck().get(),
  );
  writeFileSync(board.home.database, readFileSync(board.home.database).fill(7, (page - 1) * 4096, page * 4096));
  const dir = tempDir();
  await expect(backUp(board.home, join(dir, "backup.db"), { check: true })).rejects.toThrow(/damaged|malformed/);
  expect(readdirSync(dir)).toEqual([]);
});

test("a link stays a link, and an agent program's own state is left out", async () => {
  const { home } = await openBoard();
  const [task, program] = [join(home.experiment("e"), "task-0"), join(home.run("r").dir, "program")];
  for (const dir of [task, program]) mkdirSync(dir, { recursive: true });
  symlinkSync(home.database, join(task, "link"));
  writeFileSync(join(program, "login.json"), "{}");
  const [file, other] = [join(tempDir(), "backup.db"), homeAt(tempDir())];
  await backUp(home, file);
  expect(await restore(file, other, 0)).toEqual({ files: 2, paused: [], revoked: [], replaced: null });
  expect(statSync(join(other.experiment("e"), "task-0", "link")).ino).toBe(statSync(home.database).ino);
  expect(existsSync(other.run("r").dir)).toBe(false);
});

test("large files that are packed side by side come back whole", async () => {
  const { home } = await openBoard();
  const contents = new Map(["a", "b", "c"].map((run) => [run, randomBytes(2_500_000)]));
  for (const [run, bytes] of contents) {
    mkdirSync(home.run(run).dir, { recursive: true });
    writeFileSync(home.run(run).checkLog, bytes);
  }
  const [file, other] = [join(tempDir(), "backup.db"), homeAt(tempDir())];
  await backUp(home, file);
  await restore(file, other, 0);
  for (const [run, bytes] of contents) expect(readFileSync(other.run(run).checkLog).equals(bytes)).toBe(true);
});

test("the owner makes, lists, downloads and deletes backups over the API, and nobody else does", async () => {
  const board = await boardWithTokens();
  const { api, server } = board;
  const { name, path } = await api.createBackup({});
  expect((await api.listBackups({})).backups).toMatchObject([{ name, path }]);
  const downloaded = Buffer.from(await (await api.downloadBackup({ name })).arrayBuffer());
  expect(downloaded.equals(readFileSync(path))).toBe(true);
  await expect(api.downloadBackup({ name: "../token" })).rejects.toMatchObject({ code: "not_found" });
  await expect((await board.as("reviewer")).api.downloadBackup({ name })).rejects.toMatchObject(FORBIDDEN);
  await api.deleteBackup({ name });

  const user = newUser({}, { MUSTER_URL: server.url, MUSTER_TOKEN: server.token });
  const { stdout } = await user.muster(["backup", "."]).ended;
  expect((await restore(stdout.trim(), homeAt(tempDir()), 0)).files).toBe(1);
  expect((await api.listBackups({})).backups).toEqual([]);
});
