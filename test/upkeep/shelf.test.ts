import { expect, test, vi } from "vitest";
import { ROWS_AT_ONCE } from "../../lib/store/pages";
import { card, cards, openBoard } from "../support/board";

const SHELVED = { code: "wrong_state", message: expect.stringContaining("is shelved") };

async function failedSwarm(board) {
  const swarm = await board.start({ title: "Broken", cards: [card("a"), card("b", { after: ["a"] })] });
  await swarm.fail("a");
  return swarm;
}

const held = (board) => [...board.runtime.dispatcher.scheduler.graph.swarms.keys()];
const loose = (board, key, ...after) => board.api.createCard({ card: card(key, { after }) });

test("a shelved swarm leaves the lists and the scheduler, for good, and reads as it did", async () => {
  const board = await openBoard();
  const { api } = board;
  const swarm = await failedSwarm(board);
  const other = await board.start({ cards: [card("c")] });
  const before = await swarm.result();
  await swarm.do("shelveSwarm");
  expect(held(board)).toEqual([other.id]);
  await other.finish("c");
  await board.restart();
  expect(held(board)).toEqual([]);

  expect((await api.listSwarms()).swarms).toMatchObject([{ id: other.id }]);
  expect((await api.listSwarms({ shelved: true })).swarms).toMatchObject([{ id: swarm.id, status: "failed" }]);
  expect((await api.listCards({ status: "failed" })).cards).toEqual([]);
  expect((await api.listCards({ status: "failed", shelved: true })).cards).toMatchObject([{ key: "a" }]);
  expect((await api.listCards({ swarm: swarm.id })).cards).toHaveLength(2);
  expect((await api.listNeeds()).needs).toEqual([]);
  const { phases, queue } = before;
  expect(await swarm.result()).toMatchObject({
    phases,
    queue,
    cards: [before.cards[0], { waitingOn: { kind: "shelved" } }],
  });
  expect((await swarm.do("getReport")).swarm.counts.failed).toBe(1);
  expect(held(board)).toEqual([]);
});

test("nothing changes a shelved swarm until it is brought back", async () => {
  const board = await openBoard();
  const swarm = await failedSwarm(board);
  await swarm.do("shelveSwarm");
  for (const attempt of [
    () => swarm.do("retrySwarm"),
    () => swarm.do("cancelSwarm"),
    () => swarm.do("shelveSwarm"),
    () => swarm.do("retryCard", "a"),
    () => swarm.do("markCardDone", "a"),
    () => swarm.do("commentCard", "a", { text: "Why?" }),
    () => swarm.do("unlinkCard", "b", { after: swarm.idOf("a") }),
    () => swarm.add(card("c")),
  ]) {
    await expect(attempt()).rejects.toMatchObject(SHELVED);
  }
  expect(held(board)).toEqual([]);

  await swarm.do("unshelveSwarm");
  expect((await swarm.waitingOn("b")).kind).toBe("failure");
  await swarm.do("retrySwarm");
  await swarm.finishAll();
  expect(await swarm.status()).toBe("done");
});

test("a swarm is shelved only once it is over and its workers are gone", async () => {
  const board = await openBoard();
  const swarm = await board.start({ cards: [card("a")] });
  await expect(swarm.do("shelveSwarm")).rejects.toThrow("Let it finish or cancel it");
  board.stubborn = true;
  await swarm.do("cancelSwarm");
  await expect(swarm.do("shelveSwarm")).rejects.toThrow("still stopping");
  await swarm.finish("a");
  expect(await swarm.do("shelveSwarm")).toMatchObject({ status: "cancelled", shelvedAt: board.clock.now() });
});

test("the shelf never frees a loose card from what it waits for", async () => {
  const board = await openBoard();
  const swarm = await failedSwarm(board);
  const second = await loose(board, "second", swarm.idOf("a"));
  const third = await loose(board, "third", second.id);
  await expect(swarm.do("shelveSwarm")).rejects.toThrow("the loose card second waits for");
  for (const id of [third.swarmId, second.swarmId, swarm.id]) await board.api.shelveSwarm({ id });
  expect((await board.api.listCards()).cards).toEqual([]);

  await expect(loose(board, "late", swarm.idOf("a"))).rejects.toThrow("a is shelved");
  const draft = await board.api.createCard({ card: card("draft"), draft: true });
  await expect(board.api.linkCard({ id: draft.id, after: second.id })).rejects.toThrow("second is shelved");

  await board.api.unshelveSwarm({ id: third.swarmId });
  expect((await board.api.listSwarms()).swarms).toMatchObject([{ id: swarm.id }]);
  expect((await board.api.getCard({ id: third.id })).waitingOn.text).toContain("a failed");
  expect(board.running()).toEqual([]);
});

test("a large swarm stays off the shelf while a loose card waits for it, and no longer", async () => {
  const board = await openBoard();
  const swarm = await board.start({ cards: [card("a"), ...cards("b", ROWS_AT_ONCE, { after: ["a"] })] });
  await swarm.fail("a");
  const waiter = await loose(board, "waiter", swarm.idOf("a"));
  await loose(board, "other", (await failedSwarm(board)).idOf("a"));
  await expect(swarm.do("shelveSwarm")).rejects.toThrow("the loose card waiter waits for");
  await board.api.shelveSwarm({ id: waiter.swarmId });
  expect((await swarm.do("shelveSwarm")).shelvedAt).not.toBeNull();
});

test("a swarm is still shelved after an export and an import, unless it is awaited or not over", async () => {
  const board = await openBoard();
  const swarm = await failedSwarm(board);
  const waiter = await loose(board, "waiter", swarm.idOf("a"));
  const exported = async (id) => JSON.parse(await (await board.api.exportSwarm({ id })).text());
  const inUse = await exported(waiter.swarmId);
  for (const id of [waiter.swarmId, swarm.id]) await board.api.shelveSwarm({ id });
  const archive = await exported(swarm.id);

  const other = await openBoard();
  await other.api.importArchive({ archive, allowCommands: true });
  expect((await other.swarm(swarm.id).result()).shelvedAt).toBe(archive.swarms[0].shelvedAt);
  expect(held(other)).toEqual([]);
  await other.api.importArchive({ archive: inUse, allowCommands: true });
  expect((await other.swarm(swarm.id).result()).shelvedAt).toBeNull();
  expect((await other.api.getCard({ id: waiter.id })).waitingOn.text).toContain("a failed");

  const third = await openBoard();
  archive.swarms[0].status = "running";
  await third.api.importArchive({ archive, allowCommands: true });
  expect(await third.swarm(swarm.id).result()).toMatchObject({ status: "paused", shelvedAt: null });
});

test("a swarm cannot be shelved in the commit that gives it work again", async () => {
  const board = await openBoard();
  const swarm = await failedSwarm(board);
  const retried = board.api.retryCard({ id: swarm.idOf("a") });
  await expect(board.api.shelveSwarm({ id: swarm.id })).rejects.toThrow("has just been changed");
  await retried;
  expect([(await swarm.result()).shelvedAt, swarm.running()]).toEqual([null, ["a"]]);
});

test("nor does pruning shelve it then", async () => {
  const board = await openBoard();
  const swarm = await failedSwarm(board);
  await board.pass(60);
  const { commits } = board.runtime.dispatcher;
  const submit = vi.spyOn(commits, "submit");
  commits.pause();
  const retried = board.api.retryCard({ id: swarm.idOf("a") });
  const pruned = board.api.prune({ shelve: "1s" });
  await expect.poll(() => submit.mock.calls.length).toBe(2);
  commits.resume();
  await retried;
  expect([(await pruned).shelved, swarm.running()]).toEqual([0, ["a"]]);
});
