import fc from "fast-check";
import { expect, test } from "vitest";
import { applyUpdate } from "../../lib/contract/updates";
import { card, cards, openBoard } from "../support/board";

const plan = {
  workers: 2,
  phases: [
    { name: "A", cards: [...cards("a", 4, { attempts: 2 }), card("join", { after: ["a1", "a2"], review: true })] },
    { name: "B", mode: "sequential", approve: true, cards: cards("b", 3) },
  ],
};

const pick = (items, index) => items[index % items.length];

const MOVES = {
  finish: ({ swarm }, index) => swarm.finish(...[pick(swarm.running(), index) ?? []].flat()),
  fail: ({ swarm }, index) => swarm.running().length > 0 && swarm.fail(pick(swarm.running(), index)),
  cancel: ({ swarm, key }) => swarm.do("cancelCard", key),
  retry: ({ swarm, key }) => swarm.do("retryCard", key),
  markDone: ({ swarm, key }) => swarm.do("markCardDone", key),
  reorder: ({ swarm, key }) => swarm.do("reorderCard", key),
  link: ({ swarm, key }) => swarm.do("linkCard", key, { after: swarm.idOf("a3") }),
  edit: ({ swarm, key }, index) => swarm.do("editCard", key, { title: `Edit ${index}` }),
  move: ({ swarm, key }) => swarm.do("moveCard", key, { phase: "B" }),
  moveUp: ({ swarm, key }) => swarm.do("moveCard", key, { phase: "A", before: swarm.idOf("a4") }),
  add: ({ swarm }, index) => swarm.add({ ...card(`new${index}`), phase: "A" }),
  approve: ({ swarm }) => swarm.approve("B"),
  pause: ({ swarm }) => swarm.do("pauseSwarm"),
  resume: ({ swarm }) => swarm.do("resumeSwarm"),
  wait: ({ board }) => board.pass(3),
  restart: ({ board }) => board.restart(),
};

test("whatever happens, a swarm that is patched with updates equals one that is read afresh", async () => {
  const moves = fc.array(fc.tuple(fc.constantFrom("finish", "finish", ...Object.keys(MOVES)), fc.nat(999)), {
    minLength: 15,
    maxLength: 25,
  });
  const property = fc.asyncProperty(moves, async (chosen) => {
    const board = await openBoard();
    const swarm = await board.start(plan);
    let patched = applyUpdate(undefined, await swarm.do("getSwarmUpdate"));
    for (const [name, index] of chosen) {
      const move = MOVES[name]({ board, swarm, key: pick(patched.cards, index).key }, index);
      await Promise.resolve(move).catch((error) => expect(error.code).toMatch(/wrong_state|bad_input/));
      patched = applyUpdate(patched, await swarm.do("getSwarmUpdate", undefined, { after: patched.lastEventId }));
      expect(patched).toEqual(await swarm.do("getSwarm", undefined, { brief: true }));
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 12, endOnFailure: true });
});

test("the edit of one card is sent as that card alone", async () => {
  const swarm = await (await openBoard()).start(plan);
  const { lastEventId: after } = await swarm.result();
  await swarm.do("editCard", "b2", { title: "Mine" });
  expect(await swarm.do("getSwarmUpdate", undefined, { after })).toMatchObject({
    whole: false,
    cards: [{ title: "Mine" }],
  });
});

test("an update holds only the cards that changed, and one reason for all that wait alike", async () => {
  const swarm = await (await openBoard()).start({ workers: 1, cards: cards("c", 50) });
  const { lastEventId: after } = await swarm.result();
  await swarm.finish("c1");
  const update = await swarm.do("getSwarmUpdate", undefined, { after });
  expect(update.cards.map(({ key, status }) => `${key} ${status}`)).toEqual(["c1 done", "c2 running"]);
  expect(update.reasons.map(({ waitingOn, places }) => [waitingOn.kind, places.length])).toEqual([["workers", 48]]);
});

test("a move is sent as that card and the new order", async () => {
  const swarm = await (await openBoard()).start(plan);
  const before = await swarm.do("getSwarm", undefined, { brief: true });
  const answer = await swarm.do("moveCard", "b3", { phase: "A", before: swarm.idOf("a4"), brief: true });
  const update = await swarm.do("getSwarmUpdate", undefined, { after: before.lastEventId });
  expect([answer.cards, update.cards]).toMatchObject([[], [{ key: "b3", phase: "A" }]]);
  expect(
    applyUpdate(before, update)
      .cards.map(({ key }) => key)
      .join(" "),
  ).toBe("a1 a2 a3 b3 a4 join b1 b2");
});
