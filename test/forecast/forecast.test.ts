import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withAgent } from "../support/agents";
import { card, cards, openBoard } from "../support/board";
import { call, inTurns } from "../support/model-server";
import { tempDir } from "../support/temp";

const timed = (key, estimate, more = {}) => card(key, { estimate, ...more });
const forecast = async (plan, config) => (await openBoard(config)).api.forecastPlan({ plan });
const FORK = [timed("a", 10), timed("b", 30, { after: "a" }), timed("c", 20), timed("d", 20)];

test("gives the finish, its lower bound, the critical path and the workers that help", async () => {
  expect(await forecast({ workers: 1, cards: FORK })).toMatchObject({
    cards: 4,
    seconds: 80,
    lowerBoundSeconds: 80,
    criticalPath: ["a", "b"],
    criticalPathSeconds: 40,
    workers: { limit: 1, useful: 2 },
    durations: { estimate: 4, guess: 0 },
    warnings: [],
  });
});

test("no card is taken to be quicker than Muster can start and record it", async () => {
  const { seconds } = await forecast({ workers: 2, cards: cards("blink", 80, { estimate: 0.001 }) });
  expect(seconds).toBeCloseTo(2);
});

test("follows phases, sequences, gates and `need`", async () => {
  const phases = [
    { need: 1, cards: [timed("quick", 5), timed("slow", 500)] },
    { mode: "sequential", approve: true, cards: [timed("x", 1), timed("y", 2)] },
  ];
  const { seconds, criticalPath, assumes } = await forecast({ phases });
  expect([seconds, criticalPath]).toEqual([8, ["quick", "x", "y"]]);
  expect(assumes).toContain("Approvals, reviews and answers come at once.");
});

test("on random plans, is what the real dispatcher does when cards take their estimates", async () => {
  const board = await openBoard();
  const shape = fc.array(
    fc.record({
      mode: fc.constantFrom("parallel", "sequential"),
      barrier: fc.boolean(),
      size: fc.integer({ min: 1, max: 3 }),
    }),
    { minLength: 1, maxLength: 3 },
  );
  const property = fc.asyncProperty(shape, fc.integer({ min: 1, max: 3 }), fc.nat(), async (shapes, workers, seed) => {
    // Powers of two, so that no two cards ever end at the same moment.
    const seconds = new Map();
    const phases = shapes.map(({ size, ...phase }) => ({
      ...phase,
      cards: Array.from({ length: size }, () => {
        const [key, earlier] = [
          `c${seconds.size}`,
          [...seconds.keys()].filter((_, index) => (seed >> (index + seconds.size)) % 3 === 0),
        ];
        seconds.set(key, 2 ** ((seconds.size * 4 + seed) % 9));
        return timed(key, seconds.get(key), { after: earlier });
      }),
    }));
    const expected = await board.api.forecastPlan({ plan: { workers, phases } });
    const swarm = await board.start({ workers, phases });
    const endOf = (key) => swarm.job(key).run.startedAt + seconds.get(key) * 1000;
    while (swarm.running().length > 0) {
      const [next] = swarm.running().sort((a, b) => endOf(a) - endOf(b));
      await board.pass((endOf(next) - board.clock.now()) / 1000);
      await swarm.finish(next);
    }
    const { startedAt, settledAt } = await swarm.result();
    expect((settledAt - startedAt) / 1000).toBe(expected.seconds);
    expect(expected.lowerBoundSeconds).toBeLessThanOrEqual(expected.seconds);
  });
  await fc.assert(property, { seed: 6, numRuns: 15 });
});

test("says when it guesses, then learns from the card and its profile, and the queue does too", async () => {
  const board = await openBoard({ profiles: { p: { command: "true" } } });
  const plan = { workers: 1, cards: [card("short", { profile: "p" }), card("long", { profile: "p" })] };
  expect((await board.api.forecastPlan({ plan })).warnings).toEqual([expect.stringContaining("guessing")]);
  const first = await board.start(plan);
  for (const [key, seconds] of Object.entries({ short: 10, long: 200 })) {
    await board.pass(seconds);
    await first.finish(key);
  }
  const more = { ...plan, cards: [...plan.cards, card("new", { profile: "p" })] };
  expect(await board.api.forecastPlan({ plan: more })).toMatchObject({
    seconds: 315,
    durations: { card: 2, profile: 1 },
    warnings: [],
  });
  expect((await board.start(more)).running()).toEqual(["long"]);
});

test("gives a running swarm its time left", async () => {
  const board = await openBoard();
  const swarm = await board.start({ workers: 2, cards: FORK });
  await board.pass(10);
  await swarm.finish("a");
  await board.pass(5);
  expect(await swarm.do("getForecast", undefined, { brief: true })).toMatchObject({ cards: 3, seconds: 25 });
  await swarm.finishAll();
  expect(await swarm.do("getForecast")).toMatchObject({ cards: 0, seconds: 0, criticalPath: [] });
});

test("has no cost until there is a history, and then a range", async () => {
  const usage = ({ card }) => ({ input: card === "big" ? 3_000 : 1_000, output: 0 });
  const board = await withAgent((request) => ({ text: "Done.", usage: usage(request) }), {
    endpoint: { prices: { m: { input: 1000, output: 0 } } },
  });
  const plan = { profile: "agent", budget: { usd: 50 }, cards: [{ prompt: "one" }, { prompt: "two" }] };
  expect((await board.api.forecastPlan({ plan })).cost).toEqual({ lowUsd: null, highUsd: null, capUsd: 50 });
  await board.run({ cards: [{ prompt: "big" }, { prompt: "small" }] });
  const { cost, bounds } = await board.api.forecastPlan({ plan });
  expect(cost).toMatchObject({ lowUsd: 2, highUsd: 6 });
  expect(bounds).toContainEqual({ name: "Tokens for a card", value: "5,000,000" });
});

test("counts what a parent delegated in its cost", async () => {
  const lead = inTurns({ calls: [call("delegate", { tasks: [{ prompt: "one" }, { prompt: "two" }] })] }, "Done.");
  const board = await withAgent((request) => (request.card === "lead" ? lead(request) : "Done."), {
    profile: { tools: ["delegate"] },
    endpoint: { prices: { m: { input: 10_000, output: 0 } } },
    delegation: { sequential: true },
  });
  const plan = { profile: "agent", dir: board.dir, cards: [{ prompt: "lead" }] };
  await board.run(plan);
  expect((await board.api.forecastPlan({ plan })).cost).toMatchObject({ lowUsd: 4, highUsd: 4 });
});

test("takes no other goal's or directory's card for the same card", async () => {
  const board = await openBoard({ profiles: { p: { command: "true" } } });
  const plan = { goal: "Fix a typo.", dir: tempDir(), cards: [card("work", { profile: "p" }), card("test")] };
  await (await board.start(plan)).finishAll();
  const durationsWith = async (more) => (await board.api.forecastPlan({ plan: { ...plan, ...more } })).durations;
  expect(await durationsWith({})).toMatchObject({ card: 2 });
  expect(await durationsWith({ goal: "Rewrite it all." })).toMatchObject({ card: 1, profile: 1 });
  expect(await durationsWith({ dir: tempDir() })).toMatchObject({ profile: 1, guess: 1 });
});

test("leaves out the cards that a failure holds up, and names them", async () => {
  const swarm = await (await openBoard()).start({ cards: FORK });
  await swarm.fail("a");
  expect(await swarm.do("getForecast")).toMatchObject({
    cards: 2,
    seconds: 20,
    durations: { estimate: 2 },
    warnings: [expect.stringContaining("leaves out b, which")],
  });
});

describe("advice", () => {
  const levels = [
    { name: "One", cards: [timed("a", 10), timed("b", 100)] },
    { name: "Two", cards: [timed("c", 100, { after: "a" }), timed("all", 1)] },
    { name: "Three", cards: [timed("e", 5, { after: ["c", "all"] })] },
  ];

  test("finds only the barrier that costs time, and applying it keeps every card's inputs", async () => {
    const swarm = await (await openBoard()).start({ phases: levels });
    const { seconds, advice } = await swarm.do("getForecast");
    expect([seconds, advice]).toMatchObject([
      205,
      [{ kind: "barrier", savesSeconds: 90, text: expect.stringContaining('barrier before "Two":') }],
    ]);
    await swarm.finish("a");
    expect(swarm.running()).toEqual(["b"]);
    await swarm.do("applyAdvice", undefined, { advice: advice[0].id });
    expect(swarm.running()).toEqual(["b", "c"]);
    await swarm.finish("b");
    expect(swarm.job("all").briefing.inputs.map(({ from }) => from)).toEqual(["a", "b"]);
    await expect(swarm.do("applyAdvice", undefined, { advice: advice[0].id })).rejects.toThrow("no longer holds");
  });

  test("rewrites the text of a plan, unless the edit names what is not in it", async () => {
    const { api } = await openBoard();
    const text = "# Mine.\nphases:\n  - name: One\n    cards: [{ run: ls }]\n";
    const rewrite = (phase) => api.rewritePlan({ text, edits: [{ phase, set: { workers: 2 } }] });
    expect((await rewrite("One")).text).toMatch(/^# Mine.*\n {4}workers: 2\n$/s);
    await expect(rewrite("Two")).rejects.toThrow('names no "Two"');
    const edits = [{ set: { workers: 4 } }];
    const shared = "workers: &few 2\nphases: [{ workers: *few, cards: [{ run: ls }] }]";
    await expect(api.rewritePlan({ text: shared, edits })).rejects.toThrow("YAML anchor");
    await expect(api.rewritePlan({ text: "", edits })).rejects.toThrow("not a plan");
  });

  test("leaves alone a gate, and order that is a card's only source of inputs", async () => {
    const gated = levels.map((phase) => ({ ...phase, approve: true }));
    expect((await forecast({ phases: gated })).advice).toEqual([]);
    expect((await forecast({ phases: [{ mode: "sequential", cards: cards("c", 3) }] })).advice).toEqual([]);
  });

  test("finds a sequence whose cards need only its first", async () => {
    const steps = [timed("a", 10), timed("b", 10, { after: "a" }), timed("c", 10, { after: "a" })];
    const { advice } = await forecast({ phases: [{ name: "Steps", mode: "sequential", cards: steps }] });
    expect(advice).toMatchObject([{ savesSeconds: 10, edits: [{ phase: "Steps", set: { mode: "parallel" } }] }]);
  });

  test.each([
    ["the plan's", { workers: 2 }, {}, {}, 1],
    ["a phase's", {}, { workers: 2 }, {}, 1],
    ["the server's", {}, {}, { limits: { workers: 2 } }, 0],
    ["a profile's", {}, {}, { defaults: { workers: 2 } }, 0],
  ])("finds %s limit when it binds", async (_, plan, phase, config, edits) => {
    const phases = [{ ...phase, cards: cards("c", 4, { estimate: 10, profile: "p" }) }];
    const { advice } = await forecast({ ...plan, phases }, { ...config, profiles: { p: { command: "true" } } });
    expect(advice).toMatchObject([
      { kind: "limit", savesSeconds: 10, text: expect.stringContaining("4"), edits: { length: edits } },
    ]);
  });

  test("finds delegation that was issued in waves", async () => {
    const board = await openBoard({ profiles: { p: { command: "true" } } });
    const swarm = await board.start({ cards: [card("lead", { profile: "p" })] });
    for (const key of ["x", "y", "z"]) {
      await swarm.job("lead").children.add({ mode: "parallel", tasks: [{ key, prompt: key, path: [] }] });
      await board.settle();
      await board.pass(30);
      await swarm.finish(key);
    }
    expect((await swarm.do("getForecast")).advice).toMatchObject([{ kind: "waves", savesSeconds: 60, edits: [] }]);
  });
});

test("a plan that is large enough for a thread of its own is forecast alike, advice and all", async () => {
  const cards = Array.from({ length: 160 }, (_, index) => ({ key: `c${index}`, run: "true", estimate: 10 }));
  const { seconds, lowerBoundSeconds, advice } = await forecast({ workers: 4, cards });
  expect([seconds, lowerBoundSeconds]).toEqual([400, 400]);
  expect(advice[0]).toMatchObject({ text: expect.stringContaining("from 8 to 160"), savesSeconds: 390 });
});

test("learns from a card's done siblings, and keeps its estimate and the guess for another phase", async () => {
  const first = { cards: [...cards("c", 4), timed("slow", 30, { priority: -1 })] };
  const swarm = await (await openBoard()).start({ workers: 1, phases: [first, { cards: [card("z")] }] });
  await swarm.board.pass(5);
  await swarm.finish("c1");
  expect(await swarm.do("getForecast")).toMatchObject({
    seconds: 3 * 5 + 30 + 60,
    durations: { profile: 3, estimate: 1, guess: 1 },
  });
});
