import { expect, test } from "vitest";
import { card, cards, openBoard, start } from "../support/board";

test("a pause starts nothing new, lets live runs finish, and outlasts a kill", async () => {
  const swarm = await start({ workers: 2, cards: cards("c", 4, { attempts: 2 }) });
  await swarm.do("pauseSwarm");
  await swarm.finish("c1");
  expect(swarm.running()).toEqual(["c2"]);
  await swarm.board.restart();
  expect(swarm.running()).toEqual([]);
  expect((await swarm.waitingOn("c3")).kind).toBe("paused");
  await swarm.do("resumeSwarm");
  expect(swarm.running()).toEqual(["c2", "c3"]);
});

test("a paused swarm whose last run finishes is done", async () => {
  const swarm = await start({ cards: [card("a")] });
  await swarm.do("pauseSwarm");
  await swarm.finish("a");
  expect(await swarm.status()).toBe("done");
});

test("a draft runs nothing, across a restart, and starts only when every card has a worker", async () => {
  const board = await openBoard();
  const swarm = await board.start({ cards: [card("a"), { key: "idea", title: "An idea" }] }, { draft: true });
  await board.restart();
  expect(await swarm.result()).toMatchObject({ status: "draft", counts: { draft: 2 } });
  await expect(swarm.do("startSwarm")).rejects.toThrow("Nobody can do idea");
  expect(await swarm.status()).toBe("draft");
  expect(board.history).toEqual([]);

  await swarm.do("cancelCard", "idea");
  await swarm.do("startSwarm");
  expect(swarm.running()).toEqual(["a"]);
});

test("cancelling a swarm stops its runs and keeps its results; a retry takes up the rest", async () => {
  const swarm = await start({ workers: 2, cards: cards("c", 4) });
  await swarm.finish("c1");
  await swarm.do("cancelSwarm");
  expect(swarm.running()).toEqual([]);
  expect(await swarm.result()).toMatchObject({ status: "cancelled", counts: { done: 1, cancelled: 3 } });
  await expect(swarm.do("resumeSwarm")).rejects.toMatchObject({ code: "wrong_state" });

  await swarm.do("retrySwarm");
  await swarm.finishAll();
  expect(await swarm.result()).toMatchObject({ status: "done", counts: { done: 4 } });
});

test("a retry of a swarm can leave alone the cards that were cancelled", async () => {
  const swarm = await start({ cards: [card("broken"), card("unwanted")] });
  await swarm.do("cancelCard", "unwanted");
  await swarm.fail("broken");
  const retryFailed = () => swarm.board.api.retrySwarm({ id: swarm.id, skipCancelled: true });
  await retryFailed();
  await swarm.finish("broken");
  expect((await swarm.result()).counts).toMatchObject({ done: 1, cancelled: 1 });
  await expect(retryFailed()).rejects.toThrow("no card to retry");

  await swarm.do("retrySwarm");
  expect(swarm.running()).toEqual(["unwanted"]);
});

test("a cancelled swarm is done once its last card is marked done, and starts nothing on the way", async () => {
  const swarm = await start({ phases: [{ cards: [card("a")] }, { cards: [card("b")] }] });
  await swarm.do("cancelSwarm");
  await swarm.do("markCardDone", "a");
  expect((await swarm.result()).status).toBe("cancelled");
  await swarm.do("markCardDone", "b");
  expect([(await swarm.result()).status, swarm.started()]).toEqual(["done", ["a"]]);
});

test("cancel and retry in quick succession never put two workers on a card, and the late result is refused", async () => {
  const swarm = await start({ cards: [card("a"), card("b", { after: "a" })] });
  swarm.board.stubborn = true;
  await Promise.all([swarm.do("cancelCard", "a"), swarm.do("retryCard", "a")]);
  expect(swarm.job("a").signal.aborted).toBe(true);
  expect(swarm.started()).toEqual(["a"]);
  expect((await swarm.waitingOn("a")).kind).toBe("stopping");

  await swarm.finish("a");
  expect(swarm.running()).toEqual(["a"]);
  expect(await swarm.card("a")).toMatchObject({ handoff: null, runs: [{ outcome: "cancelled" }, { outcome: null }] });
});

test("a card added while the swarm runs obeys its phase, and holds the next", async () => {
  const swarm = await start({
    phases: [
      { name: "One", cards: [card("a")] },
      { name: "Two", cards: [card("b")] },
    ],
  });
  await swarm.add(card("extra", { phase: "One", after: "a" }));
  expect(await swarm.add({ run: "true" })).toMatchObject({ key: "card-4", phase: "Two" });
  await swarm.finish("a");
  expect(swarm.running()).toEqual(["extra"]);
  await swarm.finish("extra");
  expect(swarm.running()).toEqual(["b", "card-4"]);
});

test("a new card revives a swarm that was done", async () => {
  const swarm = await start({ cards: [card("a")] });
  await swarm.finish("a");
  await swarm.add(card("b", { after: "a" }));
  expect(await swarm.status()).toBe("running");
  expect(swarm.job("b").briefing.inputs).toMatchObject([{ summary: "result of a" }]);
  await swarm.finish("b");
  expect(await swarm.status()).toBe("done");
});

test.each([
  [card("a"), 'already has a card "a"'],
  [card("x", { after: "bb" }), 'Did you mean "b"?'],
  [card("x", { phase: "Onee" }), 'Did you mean "One"?'],
  [card("x", { phase: "One", after: "b" }), "That is a cycle"],
  [{ title: "x" }, "nobody to do it"],
])("a faulty new card is refused: %o", async (added, message) => {
  const swarm = await start({
    phases: [
      { name: "One", cards: [card("a")] },
      { name: "Two", cards: [card("b")] },
    ],
  });
  await expect(swarm.add(added)).rejects.toThrow(message);
  expect((await swarm.result()).cards).toHaveLength(2);
});

test("a plan with one mistyped profile is refused whole, with the name that was meant", async () => {
  const board = await openBoard({ profiles: { researcher: { command: "true" } } });
  const plan = { cards: [card("sound"), card("slip", { profile: "reseacher" })] };
  await expect(board.start(plan)).rejects.toThrow('Did you mean "researcher"?');
  expect([(await board.api.listSwarms()).swarms, board.history]).toEqual([[], []]);
});

test("a draft card holds only the cards that name it", async () => {
  const swarm = await start({ cards: [card("a")] });
  await swarm.add(card("maybe"), { draft: true });
  await swarm.finish("a");
  expect(await swarm.status()).toBe("done");

  await swarm.add(card("then", { after: "maybe" }));
  expect(await swarm.status()).toBe("needs_you");
  await swarm.do("queueCard", "maybe");
  expect(swarm.running()).toEqual(["maybe"]);
});

test("a swarm keeps the profiles that it started with, across a restart", async () => {
  const board = await openBoard({ profiles: { p: { command: "old" } } });
  const plan = { phases: [{ mode: "sequential", cards: cards("c", 2, { profile: "p", attempts: 2 }) }] };
  const early = await board.start(plan);
  await board.configure({ profiles: { p: { command: "newer" } } });
  const late = await board.start(plan);
  await board.restart();
  await early.finish("c1");
  expect([early.job("c2"), late.job("c1")].map(({ run }) => run.profile.command)).toEqual(["old", "newer"]);
});

test("the same plan sent 20 times with one key makes one swarm", async () => {
  const board = await openBoard();
  const request = { plan: { cards: [card("a")] }, idempotencyKey: "k" };
  const answers = await Promise.all(Array.from({ length: 20 }, () => board.api.createSwarm(request)));
  expect(new Set(answers.map(({ id }) => id)).size).toBe(1);
  expect(board.history).toHaveLength(1);
  await expect(board.api.createSwarm({ ...request, plan: { cards: [card("b")] } })).rejects.toThrow("another request");
});
