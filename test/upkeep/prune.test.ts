import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startAutomation } from "../../lib/features/background";
import { ROWS_AT_ONCE } from "../../lib/store/pages";
import { serveHere } from "../support/agents";
import { card, cards, openBoard } from "../support/board";
import { repositoryIn } from "../support/repository";
import { eventually, pathsIn, serve } from "../support/server";

const DAY = 24 * 3600;
const ALL = { shelve: 0, logs: 0, events: 0, workspaces: 0 };
const handOff = (file) => `echo '{"artifacts": ["${file}"]}' > "$MUSTER_HANDOFF"`;
const scratch = (cards) => ({ workspace: "scratch", dir: undefined, profile: undefined, cards });

test("a dry run says what would go; then logs, events and saved workspaces go, and results stay", async () => {
  const board = await serveHere({});
  const { api, home } = board;
  const { id, cards } = await board.run(
    scratch([
      { key: "saved", run: `echo said; mkdir out; echo kept > out/a.txt; ${handOff("out/a.txt")}` },
      { key: "unsaved", run: "echo mine > notes.txt" },
      { key: "edited", run: `echo one > a.txt; ${handOff("a.txt")}` },
      { key: "empty", run: "true" },
    ]),
  );
  const [saved, unsaved, edited] = cards;
  writeFileSync(join(home.scratch(edited.id), "a.txt"), "two\n");
  const before = await pathsIn(home);
  const preview = await api.prune({ ...ALL, dryRun: true });
  expect(await pathsIn(home)).toEqual(before);
  expect((await api.listSwarms({})).swarms).toHaveLength(1);

  const done = await api.prune(ALL);
  expect(done).toEqual({ ...preview, dryRun: false });
  expect(done).toMatchObject({ shelved: 1, logs: 4, workspaces: 2, keptInAll: 2 });
  expect(done.kept.map(({ reason }) => reason).sort()).toEqual([
    '"a.txt" is in no artifact.',
    '"notes.txt" is in no artifact.',
  ]);
  expect(readdirSync(home.workspaces).sort()).toEqual([unsaved.id, edited.id].sort());
  expect(readFileSync(saved.handoff.artifacts[0], "utf8")).toBe("kept\n");
  expect(await api.getSwarm({ id })).toMatchObject({ cards, warnings: [expect.stringContaining("Retention")] });
  expect(await board.transcript(saved)).toMatchObject([{ text: "Retention has deleted this run's output." }]);
  expect((await api.listEvents({ card: saved.id })).events).toEqual([]);
  expect((await api.getReport({ id })).swarm.counts.done).toBe(4);
  expect(await api.prune(ALL)).toMatchObject({ shelved: 0, logs: 0, events: 0, workspaces: 0, keptInAll: 2 });
});

test("a history of more than one page goes whole, and another swarm's stays", async () => {
  const board = await openBoard({ limits: { workers: 2 * ROWS_AT_ONCE } });
  const [count, other] = [ROWS_AT_ONCE + 1, await board.start({ cards: [card("live")] })];
  const swarm = await board.start({ cards: cards("c", count) });
  const keys = swarm.running();
  for (const { files } of [other.job("live"), ...keys.map((key) => swarm.job(key))]) {
    mkdirSync(files.dir, { recursive: true });
    writeFileSync(files.transcript, "");
  }
  await Promise.all(keys.map((key) => swarm.finish(key)));

  const preview = await board.api.prune({ ...ALL, dryRun: true });
  expect(preview).toMatchObject({ shelved: 1, logs: count, events: 2 * count });
  expect(await board.api.prune(ALL)).toEqual({ ...preview, dryRun: false });
  expect(readdirSync(board.home.runs)).toEqual([other.job("live").run.id]);
  expect((await board.api.listEvents({ swarm: swarm.id })).events.filter(({ cardId }) => cardId)).toEqual([]);
  expect((await board.api.listEvents({ card: other.idOf("live") })).events).not.toEqual([]);
});

test("briefings go with the logs, and a retry is given its inputs again", async () => {
  const board = await openBoard({ limits: { workers: 40 } });
  const swarm = await board.start({ phases: [{ cards: cards("c", 30) }, { cards: [card("last")] }] });
  await Promise.all(swarm.running().map((key) => swarm.finish(key)));
  const briefing = (id = swarm.job("last").run.id) => board.api.getBriefing({ id });
  const { id } = swarm.job("last").run;
  const { inputs } = await briefing();
  await swarm.fail("last");

  expect(await board.api.prune({ ...ALL, dryRun: true })).toMatchObject({ logs: 31 });
  expect((await briefing(id)).inputs).toHaveLength(30);
  expect(await board.api.prune(ALL)).toMatchObject({ logs: 31 });
  await expect(briefing(id)).rejects.toThrow("no longer in Muster's home");
  expect([...board.runtime.store.pruning.inputLists.find({ id: swarm.id })]).toEqual([[]]);

  await swarm.do("unshelveSwarm");
  await swarm.do("retrySwarm");
  expect((await briefing()).inputs).toEqual(inputs);
  expect([...board.runtime.store.pruning.inputLists.find({ id: swarm.id })].flat()).toHaveLength(1);
});

test("a worktree goes only if its branch has all its work, and a retry then carries on from that", async () => {
  const board = await serveHere({});
  const { api, home } = board;
  const repository = repositoryIn(board.dir);
  const twice = (file) => ({ key: file, run: `test -e ${file} || { echo first > ${file}; false; }` });
  const plan = {
    dir: repository.dir,
    workspace: "worktree",
    profile: undefined,
    cards: [twice("clean"), twice("dirty")],
  };
  const { id, cards } = await board.run(plan);
  const [clean, dirty] = cards.map((each) => home.scratch(each.id));
  writeFileSync(join(dirty, "by hand"), "");
  expect(await api.prune({ logs: 0, events: 0, workspaces: 0 })).toMatchObject({ logs: 0, events: 0, workspaces: 0 });

  const kept = [{ swarmId: id, path: dirty, reason: "It has changes that are not committed." }];
  expect(await api.prune(ALL)).toMatchObject({ workspaces: 1, kept });
  expect([existsSync(clean), repository.worktrees()]).toEqual([false, 2]);
  await api.unshelveSwarm({ id });
  await api.retrySwarm({ id });
  expect((await board.settled({ id })).status).toBe("done");
  expect(repository.filesOn(`muster/${id}`)).toEqual(["by hand", "clean", "dirty", "shared.txt"]);
});

test("a server applies the config's ages by itself, and to nothing that is unfinished", async () => {
  const board = await openBoard();
  const automation = startAutomation(board.runtime, "http://board");
  onTestFinished(() => automation.stop());
  const old = await board.start({ cards: [card("a")] });
  const gated = await board.start({ phases: [{ approve: true, cards: [card("b")] }] });
  const { files } = old.job("a");
  await old.finish("a");
  await board.pass(3 * DAY);
  await expect(board.api.prune()).rejects.toThrow("keeps everything");
  const recent = await board.start({ cards: [card("c")] });
  await recent.finish("c");

  await board.configure({ retention: { shelve: "2d", logs: "2d" } });
  await board.pass(540);
  expect((await board.api.listSwarms()).swarms).toHaveLength(3);
  await board.pass(120);
  const briefing = () => board.api.getBriefing({ id: files.id }).catch(({ message }) => message);
  await eventually(briefing).toContain("no longer in Muster's home");
  expect((await board.api.listSwarms()).swarms).toMatchObject([{ id: recent.id }, { id: gated.id }]);
  expect((await board.api.getBriefing({ id: board.history.at(-1).run.id })).card.key).toBe("c");
});

test("the command line shelves, lists, brings back and prunes, and refuses an age that is a typo", async () => {
  const server = await serve();
  const muster = (...args) => server.user.muster(args).ended;
  const { id } = await server.run({ title: "Old", cards: [{ run: "echo no; false" }] });
  expect((await muster("shelve", id)).stdout).toContain('Shelved "Old"');
  expect((await muster("list", "--shelved")).stdout).toContain(id);
  expect((await muster("prune", "--logs", "0", "--dry-run")).stdout).toContain(
    "Would delete the logs of 1 run, freeing 1 MB.",
  );
  expect(await muster("prune", "--logs", "30")).toMatchObject({ code: 2, stderr: expect.stringContaining("30d") });
  expect(JSON.parse((await muster("unshelve", id, "--json")).stdout).shelvedAt).toBeNull();

  const { version } = await server.api.getConfig({});
  await expect(server.api.setRetention({ version, set: { logs: "3m" } })).rejects.toThrow("a day or longer");
  expect((await server.api.setRetention({ version, set: { logs: "90d" } })).retention).toEqual({ logs: "90d" });
});
