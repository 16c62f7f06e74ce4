import { expect, test } from "vitest";
import { card, cards, start } from "../support/board";

const inputsOf = (swarm, key) => swarm.job(key).briefing.inputs.map(({ from }) => from);
const statuses = async (swarm) => (await swarm.result()).phases.map(({ status }) => status);

test("a parallel phase, then a sequential one", async () => {
  const swarm = await start({
    phases: [
      { name: "Research", cards: cards("r", 2) },
      { name: "Decide", mode: "sequential", cards: [card("verify"), card("report", { priority: 9 })] },
    ],
  });
  await swarm.finish("r2");
  expect(swarm.running()).toEqual(["r1"]);
  expect((await swarm.waitingOn("verify")).text).toBe('Waiting for the phase "Research" to finish.');
  expect(await statuses(swarm)).toEqual(["running", "waiting"]);

  await swarm.finish("r1");
  expect(swarm.running()).toEqual(["verify"]);
  expect(inputsOf(swarm, "verify")).toEqual(["r1", "r2"]);
  expect((await swarm.waitingOn("report")).kind).toBe("sequence");

  await swarm.finish("verify");
  expect(inputsOf(swarm, "report")).toEqual(["r1", "r2", "verify"]);
  await swarm.finish("report");
  expect(await statuses(swarm)).toEqual(["done", "done"]);
});

test("a sequential phase, then a parallel one", async () => {
  const swarm = await start({
    phases: [{ mode: "sequential", cards: cards("s", 2) }, { cards: [card("all"), card("one", { after: "s1" })] }],
  });
  await swarm.finish("s1");
  expect(swarm.running()).toEqual(["s2"]);
  await swarm.finish("s2");
  expect([inputsOf(swarm, "all"), inputsOf(swarm, "one")]).toEqual([["s1", "s2"], ["s1"]]);
});

test("without a barrier, cards wait only for their after; the next barrier waits for both phases", async () => {
  const swarm = await start({
    phases: [
      { cards: [card("slow"), card("quick")] },
      { barrier: false, cards: [card("free"), card("next", { after: "quick" })] },
      { cards: [card("last")] },
    ],
  });
  expect(swarm.running()).toEqual(["free", "quick", "slow"]);
  expect(inputsOf(swarm, "free")).toEqual([]);
  await swarm.finish("quick", "free", "next");
  expect(swarm.running()).toEqual(["slow"]);
  await swarm.finish("slow");
  expect(swarm.running()).toEqual(["last"]);
});

test("a gate holds its phase, across a restart, until a person approves", async () => {
  const swarm = await start({ phases: [{ cards: [card("a")] }, { name: "Ship", approve: true, cards: [card("b")] }] });
  await swarm.finish("a");
  await swarm.board.restart();
  expect(swarm.running()).toEqual([]);
  expect(await swarm.status()).toBe("needs_you");
  expect(await statuses(swarm)).toEqual(["done", "needs_you"]);
  expect((await swarm.waitingOn("b")).kind).toBe("approval");

  await swarm.approve("Ship");
  expect(swarm.running()).toEqual(["b"]);
  await expect(swarm.approve("Ship")).rejects.toThrow("already approved");
});

test("a gate approved early still waits for the phase before it", async () => {
  const swarm = await start({ phases: [{ cards: [card("a")] }, { name: "Ship", approve: true, cards: [card("b")] }] });
  await swarm.approve("Ship");
  expect(swarm.running()).toEqual(["a"]);
  await swarm.finish("a");
  expect(swarm.running()).toEqual(["b"]);
});

test("need cancels the rest, and the next phase opens only once they have stopped", async () => {
  const swarm = await start({ phases: [{ need: 2, workers: 4, cards: cards("r", 5) }, { cards: [card("pick")] }] });
  swarm.board.stubborn = true;
  await swarm.fail("r4");
  await swarm.finish("r1", "r3");
  expect(swarm.job("r2").signal.aborted).toBe(true);
  expect(swarm.running()).toEqual(["r2", "r5"]);

  await swarm.finish("r2", "r5");
  expect(swarm.job("pick").briefing.inputs.map(({ from, status }) => `${from} ${status}`)).toEqual([
    "r1 done",
    "r3 done",
    "r4 failed",
  ]);
  await swarm.finish("pick");
  expect(await swarm.result()).toMatchObject({ status: "done", counts: { done: 3, failed: 1, cancelled: 2 } });
});

test("a need that can no longer be met fails the swarm", async () => {
  const swarm = await start({ phases: [{ need: 2, cards: cards("r", 3) }, { cards: [card("pick")] }] });
  await swarm.fail("r1");
  expect((await swarm.waitingOn("pick")).kind).toBe("phase");
  await swarm.fail("r2");
  await swarm.finish("r3");
  expect(await swarm.status()).toBe("failed");
  expect((await swarm.waitingOn("pick")).kind).toBe("failure");
});

test("a sequence with need tries its cards in turn until enough are done", async () => {
  const swarm = await start({ phases: [{ mode: "sequential", need: 1, cards: cards("try", 3) }] });
  await swarm.fail("try1");
  await swarm.finish("try2");
  expect(swarm.started()).toEqual(["try1", "try2"]);
  expect(await swarm.status()).toBe("done");
});

test("a failure stops a sequence and every later phase", async () => {
  const swarm = await start({ phases: [{ mode: "sequential", cards: cards("s", 2) }, { cards: [card("end")] }] });
  await swarm.fail("s1");
  expect(await statuses(swarm)).toEqual(["failed", "waiting"]);
  for (const key of ["s2", "end"]) expect((await swarm.waitingOn(key)).text).toContain("s1 failed");
});

test("with continue, the sequence and later phases go on, and are told of the failure", async () => {
  const swarm = await start({
    phases: [
      { mode: "sequential", onFailure: "continue", cards: [card("a"), card("below", { after: "a" }), card("b")] },
      { cards: [card("end")] },
    ],
  });
  await swarm.fail("a", "no disk");
  expect(swarm.job("b").briefing.inputs).toMatchObject([{ from: "a", status: "failed", summary: "no disk" }]);
  await swarm.finish("b");
  expect(inputsOf(swarm, "end")).toEqual(["a", "b"]);
  await swarm.finish("end");
  expect(await swarm.status()).toBe("done");
  expect(await swarm.card("below")).toMatchObject({ status: "queued", waitingOn: { kind: "failure" } });
  expect((await swarm.board.api.listNeeds()).needs).toEqual([]);
});

test("continue does not excuse a stranded card in a phase that needs all of its own", async () => {
  const swarm = await start({
    phases: [{ onFailure: "continue", cards: [card("a")] }, { cards: [card("report", { after: "a" })] }],
  });
  await swarm.fail("a");
  expect(await swarm.status()).toBe("failed");
});

test("a retry never closes a phase that has opened, nor lets two cards of a sequence run together", async () => {
  const swarm = await start({
    phases: [
      { mode: "sequential", onFailure: "continue", cards: cards("s", 2) },
      { workers: 1, cards: cards("p", 2) },
    ],
  });
  await swarm.fail("s1");
  await swarm.do("retryCard", "s1");
  expect(swarm.running()).toEqual(["s2"]);
  await swarm.finish("s2");
  await swarm.fail("s1");
  await swarm.do("retryCard", "s1");
  await swarm.finish("p1");
  expect(swarm.running()).toEqual(["p2", "s1"]);
});
