import Sqlite from "better-sqlite3";
import { expect, onTestFinished, test, vi } from "vitest";
import { card, cards, openBoard, start } from "../support/board";

/** Makes the database itself refuse some writes, until the returned function is called. */
function sabotage(board, trigger, how = "ABORT") {
  const sqlite = new Sqlite(board.home.database);
  onTestFinished(() => sqlite.close());
  sqlite.exec(`CREATE TRIGGER sabotage ${trigger} BEGIN SELECT RAISE(${how}, 'disk trouble'); END`);
  return () => sqlite.exec("DROP TRIGGER sabotage");
}

test("a lost run starts again without using an attempt, and a finished card does not", async () => {
  const swarm = await start({ cards: cards("c", 2, { attempts: 2 }) });
  await swarm.finish("c1");
  await swarm.board.restart();
  expect(swarm.started()).toEqual(["c1", "c2", "c2"]);
  await swarm.finish("c2");
  expect(await swarm.card("c2")).toMatchObject({
    attempts: 1,
    runs: [{ outcome: "interrupted" }, { outcome: "handed_off" }],
  });
});

test("a lost command with one attempt waits for a person, and only the run that follows it is told", async () => {
  const swarm = await start({ cards: [card("a"), card("b", { after: "a" })] });
  await swarm.board.restart();
  await swarm.board.restart();
  expect([swarm.started(), await swarm.status()]).toEqual([["a"], "needs_you"]);
  await swarm.do("retrySwarm");
  expect(swarm.job("a")).toMatchObject({ run: { attempt: 1 }, briefing: { interrupted: { files: "clean" } } });
  await swarm.fail("a");
  await swarm.do("retrySwarm");
  expect(swarm.job("a").briefing.interrupted).toBeUndefined();
});

test("a card that is interrupted ten times asks a person", async () => {
  const swarm = await start({ cards: [card("a", { attempts: 2 })] });
  while (swarm.running().length > 0) await swarm.board.restart();
  expect(swarm.started()).toHaveLength(10);
  expect((await swarm.waitingOn("a")).text).toContain("interrupted 10 times");
});

test("a restart shows the same board", async () => {
  const swarm = await start({
    phases: [
      { cards: [card("ok"), card("bad"), card("again", { attempts: 2 }), card("below", { after: "bad" })] },
      { approve: true, cards: [card("last")] },
    ],
  });
  await swarm.finish("ok");
  await swarm.fail("bad");
  await swarm.fail("again");
  const before = await swarm.result();
  await swarm.board.restart();
  expect(await swarm.result()).toEqual(before);
});

test("a background host leaves other swarms alone until a client waits for one", async () => {
  const swarm = await start({ cards: [card("old", { attempts: 2 })] });
  await swarm.board.restart("clients");
  await swarm.board.start({ cards: [card("new")] });
  expect(swarm.board.running()).toEqual(["new"]);
  expect((await swarm.waitingOn("old")).text).toContain("muster serve");
  await Promise.all([swarm.do("getSwarm", undefined, { wait: 0 }), swarm.board.pass(0)]);
  await swarm.board.settle();
  expect(swarm.board.running()).toEqual(["new", "old"]);
});

test("when the dispatcher throws, it shows it and carries on", async () => {
  const swarm = await start({ cards: [card("a"), card("b", { after: "a" })] });
  vi.spyOn(swarm.board.runtime.dispatcher.scheduler, "next").mockImplementationOnce(() => {
    throw new Error("a bug");
  });
  await swarm.finish("a");
  expect((await swarm.board.api.getStatus()).dispatcherError).toBe("a bug");
  await swarm.board.pass(1);
  expect((await swarm.board.api.getStatus()).dispatcherError).toBeNull();
  expect(swarm.running()).toEqual(["b"]);
});

test("a card that cannot be started says so, and holds up no other", async () => {
  const board = await openBoard();
  const mend = sabotage(board, "BEFORE UPDATE ON cards WHEN new.key = 'cursed' AND new.status = 'running'");
  const swarm = await board.start({ cards: [card("cursed", { priority: 1 }), card("fine")] });
  expect(swarm.running()).toEqual(["fine"]);
  expect((await swarm.waitingOn("cursed")).text).toContain("disk trouble");
  mend();
  await board.pass(1);
  expect(swarm.running()).toEqual(["cursed", "fine"]);
});

test.each([
  ["start", "BEFORE INSERT ON runs WHEN new.briefing ->> '$.card.key' = 'c'", ["done", "queued"]],
  ["end", "BEFORE INSERT ON history WHEN new.place LIKE '%/a'", ["running", "queued"]],
])(
  "a %s that fails half way is undone whole, and the rest of its commit is done once",
  async (_, trigger, statuses) => {
    const plan = { cards: [card("a"), card("b"), card("c", { after: "a" }), card("d", { after: "b" })] };
    const swarm = await start(plan);
    const { dispatcher, store } = swarm.board.runtime;
    const errors = [];
    dispatcher.changed.listen(() => errors.push(dispatcher.error));
    const mend = sabotage(swarm.board, trigger);
    await Promise.all([swarm.finish("a"), swarm.finish("b")]);
    const [a, c] = [await swarm.card("a"), await swarm.card("c")];
    expect([swarm.running(), [a.status, c.status], c.runs]).toEqual([["d"], statuses, []]);
    expect(errors.filter(Boolean)).toEqual([]);
    expect(swarm.board.warnings).toEqual([[{ error: "disk trouble" }, "commit done again"]]);

    mend();
    await swarm.board.pass(1);
    await expect.poll(() => swarm.started()).toEqual(["a", "b", "d", "c"]);
    const ofCards = store.events.pageAfter(0).filter(({ type }) => type === "card.started" || type === "card.done");
    expect(ofCards.map(({ data }) => data.key).sort()).toEqual(["a", "a", "b", "b", "c", "d"]);
  },
);

test("a failed commit starts nothing and loses no result", async () => {
  const swarm = await start({ cards: [card("a"), card("b", { after: "a" })] });
  const mend = sabotage(swarm.board, "BEFORE INSERT ON runs", "ROLLBACK");
  await swarm.finish("a");
  expect((await swarm.board.api.getStatus()).dispatcherError).not.toBeNull();
  expect(swarm.running()).toEqual([]);
  mend();
  await swarm.board.pass(1);
  await expect.poll(() => swarm.running()).toEqual(["b"]);
  expect(swarm.job("b").briefing.inputs).toMatchObject([{ summary: "result of a" }]);
});

test("a refusal undoes nothing else in its commit", async () => {
  const swarm = await start({ cards: [card("a")] });
  const outcomes = await Promise.allSettled([swarm.add(card("b")), swarm.add(card("b")), swarm.add(card("c"))]);
  expect(outcomes.map(({ status }) => status)).toEqual(["fulfilled", "rejected", "fulfilled"]);
  expect(swarm.running()).toEqual(["a", "b", "c"]);
});

test("a result that can never be saved blocks its own card after a while, and holds up no other", async () => {
  const swarm = await start({ cards: [card("a"), card("b")] });
  const mend = sabotage(swarm.board, "BEFORE INSERT ON handoffs WHEN NEW.summary = 'Poison.'");
  await swarm.end("a", { kind: "handed_off", handoff: { summary: "Poison.", data: null, artifacts: [] } });
  await swarm.finish("b");
  await swarm.board.pass(10);
  await swarm.board.settle();
  expect(await swarm.waitingOn("a")).toMatchObject({
    kind: "attention",
    text: expect.stringContaining("disk trouble"),
  });
  mend();
  await swarm.do("retryCard", "a");
  await swarm.finish("a");
  expect(await swarm.status()).toBe("done");
});
