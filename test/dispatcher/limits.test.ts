import { expect, test } from "vitest";
import { card, cards, openBoard, start } from "../support/board";

test("nine profiles and a limit of 3 peak at 3, whatever is asked all at once", async () => {
  const names = Array.from({ length: 9 }, (_, index) => `p${index}`);
  const profiles = Object.fromEntries(names.map((name) => [name, { command: "true" }]));
  const board = await openBoard({ limits: { workers: 3 }, profiles });
  const plan = { cards: names.map((profile) => card(profile, { profile })) };
  const first = await board.start(plan);
  const draft = await board.start(plan, { draft: true });
  await first.fail("p0");
  await first.add(card("dragged"), { draft: true });

  await Promise.all([
    draft.do("startSwarm"),
    first.do("retryCard", "p0"),
    first.do("queueCard", "dragged"),
    first.add(card("added")),
    board.api.createCard({ card: card("loose") }),
    board.start(plan),
  ]);
  const counts = new Set();
  while (board.jobs.size > 0) {
    counts.add(board.jobs.size);
    const [{ job }] = board.jobs.values();
    await board.swarm(job.run.swarmId).finish(job.briefing.card.key);
  }
  expect(Math.max(...counts)).toBe(3);
  expect(board.history).toHaveLength(9 * 3 + 4);
});

test.each([
  ["the server", { cards: cards("c", 3) }, { limits: { workers: 2 } }],
  ["this swarm", { workers: 2, cards: cards("c", 3) }, {}],
  ['the phase "One"', { phases: [{ name: "One", workers: 2, cards: cards("c", 3) }] }, {}],
  ['the profile "p"', { cards: cards("c", 3, { profile: "p" }) }, { profiles: { p: { command: "true", workers: 2 } } }],
])("the limit of %s binds, and is named", async (holder, plan, config) => {
  const swarm = await start(plan, config);
  expect(swarm.running()).toEqual(["c1", "c2"]);
  expect((await swarm.waitingOn("c3")).text).toBe(`Waiting for a free worker: ${holder} allows 2 workers.`);
  await swarm.finish("c1");
  expect(swarm.running()).toEqual(["c2", "c3"]);
});

test("a profile's limit spans swarms, and a full profile holds up no other card", async () => {
  const board = await openBoard({ profiles: { gpu: { command: "true", workers: 1 } } });
  await board.start({ cards: [card("train", { profile: "gpu" })] });
  await board.start({ cards: [card("tune", { profile: "gpu", priority: 9 }), card("lint")] });
  expect(board.running()).toEqual(["lint", "train"]);
});

test("a limit that is lowered while 36 cards are ready is obeyed, and so is one that is raised", async () => {
  const swarm = await start({ cards: cards("c", 40) }, { limits: { workers: 4 } });
  await swarm.board.configure({ limits: { workers: 2 } });
  await swarm.finish("c1", "c2");
  expect(swarm.running()).toEqual(["c3", "c4"]);
  await swarm.finish("c3");
  expect(swarm.running()).toEqual(["c4", "c5"]);
  await swarm.board.configure({ limits: { workers: 6 } });
  expect(swarm.running()).toHaveLength(6);
});

test("a broken edit of the config keeps the last good limit, and says so", async () => {
  const swarm = await start({ cards: cards("c", 9) }, { limits: { workers: 2 } });
  await swarm.board.configure("limits:\n  workers: lots\n");
  expect(swarm.running()).toHaveLength(2);
  expect((await swarm.board.api.getStatus()).config.faults).toEqual([expect.stringContaining("config.yaml:2")]);
});

test("a large swarm cannot starve a small one, whatever its priority", async () => {
  const board = await openBoard({ limits: { workers: 4 } });
  const large = await board.start({ cards: cards("big", 200, { priority: 100 }) });
  const small = await board.start({ cards: cards("small", 3) });
  await large.finish("big1", "big2", "big3");
  expect([large.running().length, small.running().length]).toEqual([2, 2]);
});

test("with one worker, swarms take turns, and all loose cards share a turn by priority", async () => {
  const board = await openBoard({ limits: { workers: 1 } });
  await board.start({ cards: cards("a", 3) });
  for (const priority of [1, 3, 2]) await board.api.createCard({ card: card(`loose${priority}`, { priority }) });
  for (const { job } of board.jobs.values()) await board.swarm(job.run.swarmId).finish(job.briefing.card.key);
  expect(board.history.map(({ briefing }) => briefing.card.key).join(" ")).toBe("a1 loose3 a2 loose2 a3 loose1");
});
