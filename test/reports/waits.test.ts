import fc from "fast-check";
import { expect, test } from "vitest";
import { causesOf, timedWaits } from "../../lib/contract/report-words";
import { card, cards, openBoard, start } from "../support/board";

const PROFILES = {
  profiles: { a: { command: "true" }, solo: { command: "true", workers: 1 }, remote: { external: true } },
};

/** Lets the time pass before each card finishes. */
async function play(swarm, ...moves) {
  for (const move of moves) await (typeof move === "number" ? swarm.board.pass(move) : swarm.finish(move));
}

async function pathOf(swarm) {
  const { criticalPath } = await swarm.do("getTimeline");
  return criticalPath.map(({ key, runId, startedAt, endedAt, waits }) =>
    runId
      ? `${key} ${(endedAt - startedAt) / 1000}`
      : waits.map(({ cause, seconds }) => `${cause} ${seconds}`).join(" + "),
  );
}

async function waitsOf(swarm) {
  return Object.fromEntries((await swarm.do("getReport")).waits.map(({ cause, seconds }) => [cause, seconds]));
}

test("the critical path follows the input that really came last, whatever was estimated", async () => {
  const swarm = await start({ cards: [card("a", { estimate: 99 }), card("b"), card("c", { after: ["a", "b"] })] });
  await play(swarm, 2, "a", 5, "b", 3, "c", 100);
  expect(await pathOf(swarm)).toEqual(["b 7", "c 3"]);
  expect(await swarm.do("getReport")).toMatchObject({
    outcome: "Done in 10s: 3 of 3 cards done.",
    measures: { wallSeconds: 10, runSeconds: 12, usd: null, inputTokens: null, peakBytes: null, cancellation: null },
    waits: [],
  });
});

test.each([
  ["server_limit", { cards: cards("c", 3) }, { limits: { workers: 1 } }],
  ["swarm_limit", { workers: 1, cards: cards("c", 3) }],
  ["phase_limit", { phases: [{ workers: 1, cards: cards("c", 3) }] }],
  ["profile_limit", { cards: cards("c", 3, { profile: "solo" }) }, PROFILES],
  ["owns", { cards: cards("c", 3, { owns: ["src"] }) }],
])("time behind %s is put down to it, while it lasts and after a restart", async (cause, plan, config) => {
  const swarm = await start(plan, config);
  await play(swarm, 4);
  expect(await waitsOf(swarm)).toEqual({ [cause]: 8 });
  await play(swarm, "c1", 2, "c2", 1, "c3");
  await swarm.board.restart();
  expect((await swarm.do("getReport")).waits).toEqual([{ cause, seconds: 10, criticalSeconds: 6, cards: 2 }]);
  expect(await pathOf(swarm)).toEqual([`${cause} 6`, "c3 1"]);
});

test("a wait is split when the limit that binds changes", async () => {
  const board = await openBoard({ limits: { workers: 1 } });
  const other = await board.start({ cards: [card("x")] });
  const swarm = await board.start({ workers: 1, cards: cards("c", 2) });
  await play(other, 5, "x");
  await play(swarm, 2, "c1", 1, "c2");
  expect(await pathOf(swarm)).toEqual(["server_limit 5 + swarm_limit 2", "c2 1"]);
});

test("a wait for a worker and one for a pause are each told", async () => {
  const swarm = await start({ workers: 1, cards: cards("c", 2) });
  await play(swarm, 7);
  await swarm.do("pauseSwarm");
  await play(swarm, "c1", 11);
  await swarm.do("resumeSwarm");
  await play(swarm, 1, "c2");
  const { runs, criticalPath } = await swarm.do("getTimeline");
  const both = "11s for the swarm to be resumed and 7s for the swarm's worker limit";
  expect([timedWaits(runs[1].waits), causesOf(criticalPath[0].waits)]).toEqual([both, both]);
});

test("files that are owned are the cause, though no worker is free either", async () => {
  const plan = [
    card("a", { owns: ["src"], priority: 2 }),
    card("x", { priority: 1 }),
    card("b", { owns: ["src/b.ts"] }),
  ];
  const swarm = await start({ workers: 2, cards: [...plan, card("c", { owns: ["docs/*.md"], priority: -1 })] });
  await play(swarm, 5, "a", 2, "b", "c", "x");
  expect(await waitsOf(swarm)).toEqual({ owns: 5, swarm_limit: 7 });
});

test.each([
  ["stopped", { swarm_limit: 5, off: 200 }],
  ["crashed", { swarm_limit: 2, off: 103 }],
])("the time in which Muster had %s is put down to that", async (how, waits) => {
  const swarm = await start({ workers: 1, cards: cards("c", 2, { attempts: 2 }) });
  const { board } = swarm;
  await play(swarm, 3);
  if (how === "stopped")
    await Promise.all([board.runtime.dispatcher.stop(0), board.settle().then(() => board.pass(0))]);
  board.kill();
  await board.clock.advance(100_000);
  await board.boot();
  await play(swarm, 2, "c1", "c2");
  expect(await waitsOf(swarm)).toEqual(waits);
});

test("a long queue costs two records", async () => {
  const swarm = await start({ workers: 2, cards: cards("c", 20) });
  await swarm.finishAll();
  const { holdups, swarms } = swarm.board.runtime.store;
  expect(holdups.ofSwarm(swarms.get(swarm.id)).map(({ cause }) => cause)).toEqual(["swarm_limit", null]);
});

test("a person's review, and the limit on reviews", async () => {
  const swarm = await start({ workers: 1, cards: cards("c", 2, { review: true }) }, { limits: { reviews: 1 } });
  await play(swarm, 1, "c1", 30);
  await swarm.do("approveCard", "c1");
  await play(swarm, 2, "c2", 5);
  await swarm.do("approveCard", "c2");
  expect(await pathOf(swarm)).toEqual(["review_limit 30 + swarm_limit 1", "c2 2", "review 5"]);
  expect(await waitsOf(swarm)).toEqual({ review: 35, review_limit: 30, swarm_limit: 1 });
});

test("barriers, gates, sequences and a pause are on the path", async () => {
  const later = { name: "Later", approve: true, mode: "sequential", cards: cards("s", 2) };
  const swarm = await start({ phases: [{ cards: cards("c", 2) }, later] });
  await play(swarm, 1, "c2", 2, "c1", 60);
  await swarm.approve("Later");
  await swarm.do("pauseSwarm");
  await play(swarm, 4, "s1", 9);
  await swarm.do("resumeSwarm");
  await play(swarm, 5, "s2");
  expect(await pathOf(swarm)).toEqual(["c1 3", "gate 60", "s1 4", "paused 9", "s2 5"]);
});

test("the card that met a phase's need held the finish, and not one that was cancelled for it", async () => {
  const swarm = await start({ phases: [{ need: 1, cards: cards("c", 2) }, { cards: [card("z")] }] });
  swarm.board.stubborn = true;
  await play(swarm, 3, "c1", 2);
  await swarm.end("c2", { kind: "cancelled" });
  await play(swarm, 1, "z");
  expect(await pathOf(swarm)).toEqual(["c1 3", "stopping 2", "z 1"]);
  expect((await swarm.do("getReport")).measures.cancellation).toEqual({ runs: 1, clean: true, seconds: 2 });
});

test("retries, their pauses and the wait for a person are counted, and a failure comes first", async () => {
  const swarm = await start({ cards: [card("a", { attempts: 2 }), card("b", { after: "a" })] });
  for (const seconds of [3, 5]) await play(swarm, seconds).then(() => swarm.fail("a"));
  await play(swarm, 20);
  expect(await swarm.do("getReport")).toMatchObject({
    outcome: "Failed after 8s: 0 of 2 cards done and 1 failed.",
    needs: [{ kind: "failure", text: "a broke", holdsUp: 1 }],
    retries: { runs: 2, seconds: 7 },
  });
  await swarm.do("retryCard", "a");
  await play(swarm, 1, "a", 2, "b");
  expect(await pathOf(swarm)).toEqual(["a 3", "retry 1", "a 4", "person 20", "a 1", "b 2"]);
});

test("the path goes down through a parent's waves, and its idle time comes with advice", async () => {
  const config = { profiles: { lead: { command: "true" } } };
  const swarm = await start({ cards: [card("lead", { profile: "lead" })] }, config);
  const { children } = swarm.job("lead");
  for (const [quick, slow] of [
    ["a", "b"],
    ["c", "d"],
  ]) {
    await play(swarm, 1);
    await children.add({ mode: "parallel", tasks: [quick, slow].map((key) => ({ key, prompt: key, path: [] })) });
    const waited = children.waitFor();
    await swarm.board.settle();
    await play(swarm, 4, quick, 6);
    expect((await pathOf(swarm)).at(-1)).toBe(`${slow} 10`);
    await swarm.finish(slow);
    await waited;
  }
  children.take();
  await play(swarm, 2, "lead");
  expect(await pathOf(swarm)).toEqual(["lead 1", "b 10", "lead 1", "d 10", "lead 2"]);
  const wave = { batches: 1, tasks: 2, idleSeconds: 10 };
  expect(await swarm.do("getReport")).toMatchObject({
    parents: [{ key: "lead", seconds: 24, idleSeconds: 20, waves: [wave, wave] }],
    advice: [{ kind: "waves" }],
  });
  expect(await swarm.do("getReport", undefined, { advice: false })).toMatchObject({ parents: [{}], advice: [] });
});

test("a card that no external worker claims is the path so far", async () => {
  const swarm = await start({ cards: [card("a"), card("b", { profile: "remote", after: "a" })] }, PROFILES);
  await play(swarm, 1, "a", 7);
  expect(await pathOf(swarm)).toEqual(["a 1", "claim 7"]);
});

test("a loose card waits for a card of another swarm, and then in the queue that loose cards share", async () => {
  const board = await openBoard({ limits: { workers: 1 } });
  const add = (key, more) => board.api.createCard({ card: card(key, more) });
  const [first, second] = [await add("a"), await add("b", { priority: 1 })];
  const last = board.swarm((await add("c", { after: [first.id] })).swarmId);
  await play(board.swarm(first.swarmId), 3, "a");
  await play(board.swarm(second.swarmId), 2, "b");
  await play(last, 1, "c");
  expect(await pathOf(last)).toEqual(["outside 3", "server_limit 2", "c 1"]);
  expect(await waitsOf(last)).toEqual({ outside: 3, server_limit: 2 });
});

test("a draft has nothing to measure, and a run that a crash lost is not measured", async () => {
  const board = await openBoard();
  const swarm = await board.start({ cards: [card("a", { attempts: 2 })] }, { draft: true });
  expect(await swarm.do("getReport")).toMatchObject({ outcome: "Not started.", measures: { wallSeconds: null } });
  await swarm.do("startSwarm");
  await board.restart();
  expect((await swarm.do("getTimeline")).runs.map(({ measured }) => measured)).toEqual([false, true]);
  expect((await swarm.do("getReport")).caveats).toEqual([expect.stringContaining("crash")]);
});

test("whatever happens, the path's steps join up from the start to the end, and its waits are all explained", async () => {
  const shape = fc.record({ mode: fc.constantFrom("parallel", "sequential"), barrier: fc.boolean() });
  const moves = fc.array(fc.tuple(fc.nat(2), fc.nat(5), fc.constantFrom("finish", "finish", "fail", "cancel")), {
    minLength: 12,
  });
  await fc.assert(
    fc.asyncProperty(fc.array(shape, { minLength: 1, maxLength: 3 }), moves, async (shapes, script) => {
      const phases = shapes.map((each, index) => ({
        ...each,
        onFailure: "continue",
        cards: cards(`p${index}c`, 3, { attempts: 2 }),
      }));
      const swarm = await start({ workers: 2, phases });
      for (const [seconds, pick, verb] of script) {
        await play(swarm, seconds);
        const key = swarm.running()[pick % swarm.running().length];
        if (key) await (verb === "cancel" ? swarm.do("cancelCard", key) : swarm[verb](key));
        const { startedAt, endedAt, criticalPath: path } = await swarm.do("getTimeline");
        expect([...path.map((step) => step.startedAt), endedAt]).toEqual([
          startedAt,
          ...path.map((step) => step.endedAt),
        ]);
        expect((await pathOf(swarm)).join()).not.toMatch(/dispatcher|stopping|not_added/);
      }
    }),
    { numRuns: 5 },
  );
});

test("a card that is reworked and reopened keeps its runs apart and its waits true", async () => {
  const swarm = await start({ cards: [card("a", { review: true })] });
  const again = () => swarm.do("requestChanges", "a", { text: "Again." });
  await play(swarm, 1, "a", 10);
  await again();
  await play(swarm, 2, "a");
  await swarm.do("approveCard", "a");
  await play(swarm, 20);
  await again();
  await play(swarm, 3, "a");
  await swarm.do("approveCard", "a");
  expect(await pathOf(swarm)).toEqual(["a 1", "review 10", "a 2", "review 20", "a 3"]);
  expect((await swarm.do("getTimeline")).runs.map(({ label }) => label)).toEqual([
    "Attempt 1",
    "Rework 1",
    "Follow-up 1",
  ]);
  expect(await waitsOf(swarm)).toEqual({ review: 30 });
  expect((await swarm.do("getReport")).results).toMatchObject([{ status: "done", seconds: 6 }]);
});
