import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { is } from "drizzle-orm";
import { getTableConfig, SQLiteTable } from "drizzle-orm/sqlite-core";
import { describe, expect, test } from "vitest";
import * as schema from "../../db/schema";
import { TRASH_MS, wholeOrder } from "../../lib/board/trash";
import { backUp } from "../../lib/features/upkeep/backup";
import { restore } from "../../lib/server/restore";
import { asRun } from "../archives/support";
import { automatedBoard } from "../automation/support";
import { card, cards, openBoard } from "../support/board";
import { tempDir } from "../support/temp";
import { boardWithTokens, FORBIDDEN, job } from "../support/tokens";

const keysOf = async (swarm) => (await swarm.result()).cards.map(({ key }) => key);
const undo = ({ api }, entry) => api.restoreFromTrash({ entry });
const trashOf = async ({ api }) => (await api.listTrash({})).trash.map(({ kind, name }) => `${kind}:${name}`);
const attach = async (swarm, key, name) =>
  (await swarm.do("attachFile", key, { name, content: btoa(name) })).attachments.at(-1);
const orders = (items) =>
  items.length < 2
    ? [items]
    : items.flatMap((item, at) => orders(items.toSpliced(at, 1)).map((rest) => [item, ...rest]));

/** A running swarm whose sequence waits behind a card that is at work. */
async function sequence(board) {
  const cards = ["build", "test", "deploy", "tell"].map((key) => card(key));
  return board.start({
    phases: [
      { name: "First", cards: [card("busy")] },
      { name: "Ship", mode: "sequential", cards },
    ],
  });
}

describe("a card", () => {
  test("comes back with its id, status, links, comments, messages and files, after a restart too", async () => {
    const board = await automatedBoard();
    const swarm = await board.start({ topology: "hybrid", cards: [card("a"), card("b", { after: "a", priority: 3 })] });
    for (const text of ["First.", "Second."]) await swarm.do("commentCard", "b", { text });
    const { path } = await attach(swarm, "b", "brief.txt");
    await asRun(swarm, "a", "sendMessage", { to: "b", text: "Look." });
    const read = async () => [await swarm.card("b"), await swarm.do("listMessages")];
    const before = await read();

    await swarm.do("deleteCard", "b");
    expect(await keysOf(swarm)).toEqual(["a"]);
    expect(await undo(board, before[0].id)).toMatchObject({ kind: "card", name: "b", warnings: [] });
    expect(await read()).toEqual(before);
    await expect(undo(board, before[0].id)).rejects.toMatchObject({ code: "not_found" });

    await swarm.do("deleteCard", "b");
    await swarm.finish("a");
    expect(await swarm.status()).toBe("done");
    await board.outage();
    await undo(board, "card:b");
    expect([swarm.running(), readFileSync(path, "utf8")]).toEqual([["b"], "brief.txt"]);
  });

  test("has no rows but those that the trash keeps and those that only a run makes", () => {
    const tables = Object.values(schema).flatMap((table) => (is(table, SQLiteTable) ? getTableConfig(table) : []));
    const owned = tables.filter(({ foreignKeys }) =>
      foreignKeys.some((key) => key.reference().foreignTable === schema.cards),
    );
    const kept = ["attachments", "dependencies", "feedback", "handoffs", "messages", "notes"];
    const ofRuns = [
      "batches",
      "cards",
      "commits",
      "earlier_handoffs",
      "model_requests",
      "permissions",
      "plannings",
      "runs",
      "verifications",
    ];
    expect(owned.map(({ name }) => name).sort()).toEqual([...kept, ...ofRuns].sort());
  });

  test("finds its place in a sequence, whatever the order of the deletions and of the undos", async () => {
    const board = await openBoard();
    const swarm = await sequence(board);
    const all = await keysOf(swarm);
    for (const deletions of orders(["build", "test", "deploy"])) {
      for (const undos of orders(deletions)) {
        for (const key of deletions) await swarm.do("deleteCard", key);
        for (const key of undos) await undo(board, `card:${key}`);
        expect(await keysOf(swarm), `${deletions}, then ${undos}`).toEqual(all);
      }
    }
    await swarm.finishAll();
    expect(swarm.started()).toEqual(all);
  });

  test("keeps its place when the one before it has left, and its key from a card that is given none", async () => {
    const board = await openBoard();
    const swarm = await sequence(board);
    await swarm.do("deleteCard", "deploy");
    await swarm.do("moveCard", "test", { phase: "First" });
    await undo(board, "card:deploy");
    expect(await keysOf(swarm)).toEqual(["busy", "test", "build", "deploy", "tell"]);

    const { id } = await swarm.add({ run: "true" });
    await board.api.deleteCard({ id });
    await swarm.add({ run: "true" });
    expect((await undo(board, id)).id).toBe(id);
  });

  test("is refused, and stays in the trash, until what it needs is back", async () => {
    const board = await openBoard();
    const phases = [{ cards: [card("a"), card("z")] }, { name: "Two", cards: [card("b", { after: "a" })] }];
    const swarm = await board.start({ phases }, { draft: true });
    const before = await swarm.result();
    for (const key of ["b", "a"]) await swarm.do("deleteCard", key);
    await board.api.deletePhase({ id: before.phases[1].id });
    await swarm.add(card("b"));

    await expect(undo(board, "card:b")).rejects.toThrow(
      'Its phase, "Two", is in the trash too. Bring that back first.',
    );
    await undo(board, "phase:Two");
    await expect(undo(board, "card:b")).rejects.toThrow("Another card now has the same key.");
    const other = swarm.idOf("b");
    await swarm.do("deleteCard", "b");
    await board.api.eraseFromTrash({ entry: other });
    await expect(undo(board, "card:b")).rejects.toMatchObject({
      code: "wrong_state",
      message: expect.stringContaining('A card that it waits for, "a", is in the trash too.'),
    });
    for (const key of ["a", "b"]) await undo(board, `card:${key}`);
    expect(await swarm.result()).toMatchObject({ cards: before.cards, phases: before.phases });
  });

  test("follows a swarm that has been started, cancelled or shelved meanwhile", async () => {
    const board = await openBoard();
    const swarm = await board.start({ cards: ["a", "b", "c", "d"].map((key) => card(key)) }, { draft: true });
    for (const key of ["b", "c", "d"]) await swarm.do("deleteCard", key);
    await swarm.do("startSwarm");
    expect((await undo(board, "card:b")).warnings).toEqual(["Its swarm has started since, so it is queued."]);
    expect(swarm.running()).toEqual(["a", "b"]);

    await swarm.do("cancelSwarm");
    await undo(board, "card:c");
    expect([await swarm.status(), (await swarm.card("c")).status]).toEqual(["cancelled", "cancelled"]);
    await swarm.do("shelveSwarm");
    await expect(undo(board, "card:d")).rejects.toThrow("is shelved");
    expect(await trashOf(board)).toEqual(["card:d"]);
  });
});

test("phases and attachments find their places in any order, but no phase goes ahead of one that has opened", async () => {
  const board = await automatedBoard();
  const phases = [
    { name: "One", approve: true },
    { name: "Two", mode: "sequential" },
    { name: "Three", cards: [card("a")] },
  ];
  const swarm = await board.start({ phases }, { draft: true });
  const files = [];
  for (const name of ["a.txt", "b.txt", "c.txt"]) files.push(await attach(swarm, "a", name));
  const before = (await swarm.result()).phases;
  for (const deletions of orders([0, 1])) {
    for (const undos of orders([0, 1])) {
      for (const at of deletions) {
        await board.api.deletePhase({ id: before[at].id });
        await swarm.do("removeAttachment", "a", { attachment: files[at].id });
      }
      for (const at of undos) for (const { id } of [before[at], files[at]]) await undo(board, id);
      expect([(await swarm.result()).phases, (await swarm.card("a")).attachments]).toEqual([before, files]);
    }
  }
  for (const { id } of before.slice(0, 2)) await board.api.deletePhase({ id });
  await swarm.do("startSwarm");
  await expect(undo(board, "phase:One")).rejects.toThrow('The phase "Three" has opened since');
});

describe("what a repeated import removes", () => {
  const ROWS = ["1,Plan,Early,", "2,Test,Middle,3", "3,Build,Middle,1", "4,Lint,Late,", "5,Ship,Late,2"];
  const importing = ({ api }, rows) =>
    api.importPlan({ name: "t.csv", path: "/t.csv", content: btoa(["ID,Title,Phase,Blocked by", ...rows].join("\n")) });
  const FEWER = [ROWS[0], "5,Ship,Late,"];

  test("comes back whole, one undo after another, and outlasts the next import", async () => {
    const board = await openBoard();
    const { api } = board;
    const { id, cards } = (await importing(board, ROWS)).swarm;
    await api.commentCard({ id: cards[1].id, text: "Mind the cache." });
    await api.attachFile({ id: cards[1].id, name: "brief.txt", content: btoa("brief") });
    const read = async () => {
      const { comments, attachments } = await api.getCard({ id: cards[1].id });
      return [await api.getSwarmPlan({ id }), comments, attachments];
    };
    const before = await read();

    const { updates, trashed } = await importing(board, FEWER);
    expect(updates.changes.join(" ")).toMatch(/Removed: 2, 3 and 4\..*goes to the trash/);
    expect(await trashOf(board)).toEqual(["phase:Middle", "card:3", "card:2", "card:4"]);
    expect((await api.listTrash({})).trash.map((entry) => entry.id)).toEqual(trashed);
    for (const entry of await trashOf(board)) expect((await undo(board, entry)).warnings).toEqual([]);
    expect(await read()).toEqual(before);
    expect((await importing(board, FEWER)).updates.changes).toEqual([]);
  });

  test("is not waited for again by a card that has finished since", async () => {
    const board = await openBoard();
    await importing(board, ["1,Build,All,", "2,Ship,All,1"]);
    const [ship] = (await importing(board, ["2,Ship,All,"])).swarm.cards;
    await board.api.markCardDone({ id: ship.id });
    expect((await undo(board, "card:1")).warnings).toEqual(["It is too late for 2 to wait for it again."]);
  });

  test("comes back though it and its peer name each other", async () => {
    const board = await openBoard();
    const content = (cards) => btoa(JSON.stringify({ topology: "hybrid", cards }));
    const save = (cards) => board.api.importPlan({ name: "p.json", path: "/p.json", content: content(cards) });
    await save([card("a"), card("b", { peers: ["c"] }), card("c", { peers: ["b"] })]);
    await save([card("a")]);
    expect((await undo(board, "card:b")).warnings).toEqual(['Its "peers" name c, which must be brought back too.']);
    expect((await undo(board, "card:c")).warnings).toEqual([]);
  });

  test("finds its order though it is thousands in a row", () => {
    const ids = Array.from({ length: 20_000 }, (_, at) => String(at));
    const gone = ids.map((id, at) => ({ id, follows: ids[at - 1] ?? null, precedes: null })).reverse();
    expect(wholeOrder([], gone)).toEqual(ids);
  });
});

test("a schedule comes back after its plan, with its firings, and fires for no time that passed meanwhile", async () => {
  const board = await automatedBoard();
  const { api } = board;
  const name = "hourly";
  await api.savePlan({ name: "audit", plan: { cards: [card("a", { timeout: "9d" })] } });
  await api.saveSchedule({ name, plan: "audit", cron: "0 * * * *", timeZone: "UTC" });
  await board.pass(2 * 3600);
  const read = async () => [await api.getPlan({ name: "audit" }), await api.listFirings({ name })];
  const before = await read();
  expect(before[1].firings).toHaveLength(2);

  expect([await api.deleteSchedule({ name }), await api.deletePlan({ name: "audit" })]).toEqual([{}, {}]);
  await board.pass(3600);
  await expect(undo(board, "schedule:hourly")).rejects.toThrow('Its plan "audit" has been deleted.');
  for (const entry of ["plan:audit", "schedule:hourly"]) await undo(board, entry);
  expect(await read()).toEqual(before);
  await board.pass(3600);
  expect((await read())[1].firings).toHaveLength(3);
});

test("a schedule that was saved over changes places with its successor, and the firings and the pause stay", async () => {
  const board = await automatedBoard();
  const { api } = board;
  const name = "nightly";
  const save = (cron) => api.saveSchedule({ name, plan: "audit", cron, timeZone: "UTC" });
  await api.savePlan({ name: "audit", plan: { cards: [card("a", { timeout: "9d" })] } });
  expect((await save("0 * * * *")).replaced).toBe(false);
  await board.pass(3600);
  await expect(save("never")).rejects.toThrow();
  expect(await trashOf(board)).toEqual([]);
  expect((await save("0 2 * * *")).replaced).toBe(true);
  await api.pauseSchedule({ name });
  for (const cron of ["0 * * * *", "0 2 * * *"]) {
    await undo(board, "schedule:nightly");
    expect(await api.getSchedule({ name })).toMatchObject({ cron, paused: true });
    expect((await api.listFirings({ name })).firings).toHaveLength(1);
  }
});

test("a template or a plan that was saved over changes places with its successor, and a deleted one displaces none", async () => {
  const board = await automatedBoard();
  const { api } = board;
  const name = "release";
  async function save(title) {
    const plan = { title, cards: [card("a")] };
    await api.savePlan({ name, plan });
    await api.saveTemplate({ name, swarm: (await board.start(plan, { draft: true })).id });
  }
  const titles = async () => [(await api.getPlan({ name })).title, (await api.fillTemplate({ name })).plan.title];
  for (const title of ["Old", "New"]) await save(title);
  for (const title of ["Old", "New"]) {
    for (const kind of ["plan", "template"]) await undo(board, `${kind}:${name}`);
    expect(await titles()).toEqual([title, title]);
  }

  await api.deleteTemplate({ name });
  await undo(board, "template:release");
  expect(await titles()).toEqual(["New", "New"]);
  await api.deleteTemplate({ name });
  await save("Third");
  await expect(undo(board, "template:release")).rejects.toThrow("Another template has its name now.");
});

test("what has had its time is erased with its files, and what has not is kept", async () => {
  const board = await automatedBoard();
  const swarm = await board.start({ cards: [card("a"), card("b")] }, { draft: true });
  const files = [await attach(swarm, "a", "old.txt"), await attach(swarm, "b", "new.txt")];
  await swarm.do("deleteCard", "a");
  board.clock.jump(TRASH_MS - 60_000);
  await swarm.do("removeAttachment", "b", { attachment: files[1].id });
  expect(await trashOf(board)).toEqual(["attachment:new.txt", "card:a"]);

  await board.pass(60);
  await expect(undo(board, "card:a")).rejects.toThrow("is not in the trash");
  await expect.poll(() => files.map(({ path }) => existsSync(path))).toEqual([false, true]);
  expect(await trashOf(board)).toEqual(["attachment:new.txt"]);
});

test("a phase is erased with all that was deleted from it, however many commits that takes", async () => {
  const board = await openBoard();
  const phases = [{ cards: [card("a"), card("z")] }, { name: "Two", cards: [card("b"), ...cards("c", 150)] }];
  const swarm = await board.start({ phases }, { draft: true });
  const before = await swarm.result();
  const files = [await attach(swarm, "b", "removed.txt"), await attach(swarm, "b", "kept.txt")];
  await swarm.do("removeAttachment", "b", { attachment: files[0].id });
  for (const { id } of before.cards.slice(1)) await board.api.deleteCard({ id });
  await board.api.deletePhase({ id: before.phases[1].id });

  expect(await board.api.eraseFromTrash({ entry: "phase:Two" })).toMatchObject({ kind: "phase", name: "Two" });
  expect(await trashOf(board)).toEqual(["card:z"]);
  expect(files.map(({ path }) => existsSync(path))).toEqual([false, false]);
});

test("pruning leaves the trash alone, and a backup takes it to another home with its files", async () => {
  const board = await openBoard({ retention: { logs: "1d", events: "1d", workspaces: "1d" } });
  const swarm = await board.start({ cards: [card("a"), card("b", { after: "a" })] });
  await attach(swarm, "b", "brief.txt");
  await swarm.do("deleteCard", "b");
  await swarm.finish("a");
  board.clock.jump(2 * 24 * 3600_000);
  expect((await board.api.prune({})).events).toBeGreaterThan(0);
  const { path: file } = await backUp(board.home, join(tempDir(), "copy.db"));

  const other = await openBoard();
  other.kill();
  await restore(file, other.home, board.clock.now());
  await other.boot();
  const [{ path }] = (await other.api.getCard({ id: (await undo(other, "card:b")).id })).attachments;
  expect([path.startsWith(other.home.root), readFileSync(path, "utf8")]).toEqual([true, "brief.txt"]);
});

test("a reviewer sees and brings back only attachments, and only those within the token's reach", async () => {
  const board = await boardWithTokens();
  const { api } = board;
  const { cards } = await api.createSwarm({ plan: { cards: [job("a"), job("b")] }, draft: true });
  const [{ id: attachment }] = (await api.attachFile({ id: cards[0].id, name: "a.txt", content: "" })).attachments;
  await api.removeAttachment({ id: cards[0].id, attachment });
  await api.deleteCard({ id: cards[1].id });

  const [reviewer, narrow] = [await board.as("reviewer"), await board.as("reviewer", { profiles: ["fail"] })];
  expect([await trashOf(reviewer), await trashOf(narrow)]).toEqual([["attachment:a.txt"], []]);
  await expect(undo(narrow, attachment)).rejects.toMatchObject({ code: "not_found" });
  await expect(undo(reviewer, cards[1].id)).rejects.toMatchObject({ code: "not_found" });
  await expect(reviewer.api.eraseFromTrash({ entry: attachment })).rejects.toMatchObject(FORBIDDEN);
  expect((await undo(reviewer, attachment)).name).toBe("a.txt");
});
