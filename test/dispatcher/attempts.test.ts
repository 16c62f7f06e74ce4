import { expect, test } from "vitest";
import { card, start } from "../support/board";

test("a failed attempt is tried again after 1 s, then 2 s, and is told what went wrong", async () => {
  const swarm = await start({ cards: [card("a", { attempts: 3 })] });
  await swarm.fail("a", "first");
  expect(await swarm.waitingOn("a")).toMatchObject({ kind: "retry", text: expect.stringContaining("first") });
  await swarm.board.pass(0.999);
  expect(swarm.running()).toEqual([]);
  await swarm.board.pass(0.001);
  await swarm.fail("a", "second");
  await swarm.board.pass(1.999);
  expect(swarm.running()).toEqual([]);
  await swarm.board.pass(0.001);
  expect(swarm.job("a").briefing.attempts).toEqual([{ error: "first" }, { error: "second" }]);
  await swarm.finish("a");
  expect(await swarm.card("a")).toMatchObject({ status: "done", attempts: 3, error: null });
});

test("a card that always fails is tried exactly `attempts` times, across restarts", async () => {
  const swarm = await start({ cards: [card("a", { attempts: 3 })] });
  let failures = 0;
  while (swarm.running().length > 0) {
    await swarm.board.restart();
    await swarm.fail("a");
    failures++;
    await swarm.board.restart();
    await swarm.board.pass(60);
  }
  expect(failures).toBe(3);
  expect(await swarm.card("a")).toMatchObject({ status: "failed", attempts: 3, error: "a broke" });
});

test("a person's retry gives all the attempts again, and the numbering goes on", async () => {
  const swarm = await start({ cards: [card("a", { attempts: 2 })] });
  for (const _ of [1, 2]) await swarm.fail("a").then(() => swarm.board.pass(5));
  await swarm.do("retryCard", "a");
  await swarm.fail("a");
  await swarm.board.pass(1);
  expect(swarm.job("a").run.attempt).toBe(4);
});

test("a run past its timeout is stopped, and fails the attempt", async () => {
  const swarm = await start({ cards: [card("a", { timeout: "90s" }), card("b", { timeout: "60d" })] });
  await swarm.board.pass(89);
  expect(swarm.running()).toEqual(["a", "b"]);
  await swarm.board.pass(1);
  expect(swarm.running()).toEqual(["b"]);
  expect((await swarm.card("a")).error).toContain("timed out after 1 minute 30 seconds");
});

test("a worker that goes silent is stopped at its stall limit, and says so", async () => {
  const swarm = await start(
    { cards: [card("a", { profile: "p" })] },
    { profiles: { p: { command: "x", stall: "1m" } } },
  );
  await swarm.board.pass(50);
  swarm.job("a").report("compiling");
  await swarm.board.pass(50);
  expect(await swarm.card("a")).toMatchObject({ status: "running", activity: "compiling" });
  await swarm.board.pass(10);
  expect((await swarm.card("a")).error).toContain("silent for 1 minute");
});

test("a card that always defers uses no attempt, and after a day asks a person", async () => {
  const swarm = await start({ cards: [card("a")] });
  const begun = swarm.board.clock.now();
  for (let waiting = null; waiting?.kind !== "attention"; ) {
    await swarm.end("a", { kind: "deferred", reason: "not yet" });
    waiting = await swarm.waitingOn("a");
    if (waiting.until) await swarm.board.pass((waiting.until - swarm.board.clock.now()) / 1000);
  }
  expect(swarm.board.clock.now() - begun).toBe(24 * 3600 * 1000);
  expect(await swarm.card("a")).toMatchObject({ status: "blocked", attempts: 1 });
  expect(await swarm.status()).toBe("needs_you");
});

test("a blocked card three levels up is named on every card below, and an answer revives them", async () => {
  const swarm = await start({
    phases: [
      { cards: [card("top"), card("b", { after: "top" }), card("c", { after: "b" }), card("d", { after: "c" })] },
      { cards: [card("later")] },
    ],
  });
  await swarm.end("top", { kind: "blocked", on: "answer", question: "Which region?" });
  expect(await swarm.waitingOn("top")).toEqual({ kind: "answer", text: "Which region?" });
  for (const key of ["b", "c", "d", "later"]) expect((await swarm.waitingOn(key)).text).toContain("top is blocked");
  expect((await swarm.board.api.listNeeds()).needs).toMatchObject([
    { kind: "question", text: "Which region?", holdsUp: 4 },
  ]);

  await swarm.do("answerCard", "top", { text: "Europe" });
  expect(swarm.job("top").briefing.feedback).toEqual(["You asked: Which region?\nThe answer: Europe"]);
  expect(swarm.job("top").run.attempt).toBe(1);
});
