import { expect, test } from "vitest";
import { card, cards, openBoard, start } from "../support/board";

test("a join starts once, after both of its inputs", async () => {
  const swarm = await start({ cards: [card("api"), card("ui"), card("ship", { after: ["api", "ui"] })] });
  await swarm.finish("api");
  expect(swarm.running()).toEqual(["ui"]);
  expect(await swarm.waitingOn("ship")).toEqual({ kind: "after", text: "Waiting for ui to finish." });
  await swarm.finish("ui", "ship");
  expect(swarm.started()).toEqual(["api", "ui", "ship"]);
  expect(await swarm.status()).toBe("done");
});

test.each([
  ["fails", (swarm) => swarm.fail("verify")],
  ["is cancelled", (swarm) => swarm.do("cancelCard", "verify")],
])("nothing after a card that %s is released, until a person removes the dependency", async (_, lose) => {
  const swarm = await start({ cards: [card("verify"), card("ship", { after: "verify" })] });
  await lose(swarm);
  await swarm.board.restart();
  expect(swarm.running()).toEqual([]);
  expect(await swarm.status()).toBe("failed");

  await swarm.do("unlinkCard", "ship", { after: swarm.idOf("verify") });
  expect(swarm.running()).toEqual(["ship"]);
});

test("one retry revives the whole branch below a failure", async () => {
  const swarm = await start({ cards: [card("a"), card("b", { after: "a" }), card("c", { after: "b" })] });
  await swarm.fail("a");
  expect(await swarm.card("c")).toMatchObject({
    status: "queued",
    waitingOn: { kind: "failure", text: "a failed. Retry it to go on.", cardId: swarm.idOf("a") },
  });
  await swarm.do("retryCard", "a");
  expect(await swarm.status()).toBe("running");
  await swarm.finish("a", "b", "c");
  expect(await swarm.status()).toBe("done");
});

test("marking a card done releases what follows it, with the owner's words as its handoff", async () => {
  const swarm = await start({ cards: [card("a"), card("b", { after: "a" })] });
  await expect(swarm.do("markCardDone", "a")).rejects.toThrow("Cancel it first");
  await swarm.fail("a");
  await swarm.do("markCardDone", "a", { summary: "Did it by hand." });
  expect(swarm.job("b").briefing.inputs).toMatchObject([{ from: "a", status: "done", summary: "Did it by hand." }]);
});

test("a card that is already done never runs, and satisfies an after", async () => {
  const swarm = await start({ cards: [{ key: "old", title: "Old", status: "done" }, card("new", { after: "old" })] });
  expect(swarm.running()).toEqual(["new"]);
});

test("priority goes first, then the longest remaining path, then the order written", async () => {
  const swarm = await start({
    workers: 1,
    cards: [
      card("first", { estimate: 10 }),
      card("second", { estimate: 10 }),
      card("long", { estimate: 30 }),
      card("head", { estimate: 1 }),
      card("tail", { estimate: "1m", after: "head" }),
      card("urgent", { estimate: 1, priority: 1 }),
    ],
  });
  await swarm.finishAll();
  expect(swarm.started()).toEqual(["urgent", "head", "tail", "long", "first", "second"]);
});

test("what lies past a barrier is no reason to prefer a card", async () => {
  const swarm = await start({
    workers: 1,
    phases: [
      { cards: [card("short", { estimate: 10 }), card("long", { estimate: 50 })] },
      { cards: [card("later", { estimate: 100, after: "short" })] },
    ],
  });
  expect(swarm.running()).toEqual(["long"]);
});

test("a card can be moved up or down its queue", async () => {
  const swarm = await start({ workers: 1, cards: cards("c", 5) });
  await swarm.do("reorderCard", "c5", { before: swarm.idOf("c3") });
  await swarm.do("reorderCard", "c2");
  const expected = ["c5", "c3", "c4", "c2"];
  expect((await swarm.result()).queue).toEqual(expected.map((key) => swarm.idOf(key)));
  await swarm.finishAll();
  expect(swarm.started()).toEqual(["c1", ...expected]);
});

test("what a card, a comment or an output says changes nothing about the schedule", async () => {
  const words = "429 Too Many Requests: rate limit, see https://example.com/retry-after; blocked";
  const swarm = await start({ cards: [card("a", { prompt: words }), card("b", { after: "a" })] });
  for (const key of ["a", "b"]) await swarm.do("commentCard", key, { text: words });
  await swarm.end("a", { kind: "handed_off", handoff: { summary: words, data: null, artifacts: [] } });
  await swarm.fail("b", words);
  await swarm.board.pass(3600);
  expect(swarm.started()).toEqual(["a", "b"]);
  expect((await swarm.card("b")).status).toBe("failed");
});

test("a chain 20,000 cards deep is checked, ordered and explained", async () => {
  const chain = cards("c", 20_000).map((each, index) => (index ? { ...each, after: `c${index}` } : each));
  const swarm = await start({ cards: chain.toReversed() });
  expect(swarm.running()).toEqual(["c1"]);
  await swarm.fail("c1");
  const { cards: shown } = await swarm.result();
  expect(shown.filter(({ waitingOn }) => waitingOn?.text.startsWith("c1 failed"))).toHaveLength(19_999);
});

test("a loose card waits for a card of any swarm, and shares its fate", async () => {
  const board = await openBoard();
  const swarm = await board.start({ cards: [card("build")] });
  const loose = await board.api.createCard({ card: card("announce", { after: swarm.idOf("build") }) });
  expect(loose).toMatchObject({ status: "queued", after: ["build"] });

  await swarm.fail("build");
  await board.restart();
  expect((await board.api.getCard({ id: loose.id, wait: 60 })).waitingOn.kind).toBe("failure");

  await swarm.do("retryCard", "build");
  await swarm.finish("build");
  expect(board.swarm(loose.swarmId).job("announce").briefing.inputs).toMatchObject([{ from: "build" }]);
  expect((await board.api.listSwarms()).swarms).toHaveLength(1);
  expect((await board.api.listCards()).cards).toMatchObject([{ key: "announce", status: "running" }]);
});
