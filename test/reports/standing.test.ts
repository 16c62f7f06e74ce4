import { expect, test } from "vitest";
import { standingOfPhase, standingOfSwarm } from "../../lib/contract/progress";
import { card, cards, start } from "../support/board";

test("a swarm that a cancelled card stops has not failed in words, and needs a person", async () => {
  const swarm = await start({ cards: cards("c", 2) });
  await swarm.do("cancelCard", "c2");
  expect((await swarm.do("getReport")).needs).toEqual([]);
  await swarm.board.pass(3);
  await swarm.finish("c1");
  const report = await swarm.do("getReport");
  expect(report).toMatchObject({
    swarm: { status: "failed" },
    outcome: "Stopped short after 3s: 1 of 2 cards done and 1 cancelled.",
    needs: [{ cardId: swarm.idOf("c2"), text: expect.stringContaining("Retry it, or mark it done.") }],
  });
  const view = await swarm.do("getSwarm");
  expect([standingOfSwarm(view), standingOfPhase(view.phases[0], view.cards)]).toEqual(["stopped", "stopped"]);
});

test("a phase whose cards were all cancelled does not read as done, and needs nobody if it goes on", async () => {
  const swarm = await start({ phases: [{ onFailure: "continue", cards: [card("a")] }] });
  await swarm.do("cancelCard", "a");
  const view = await swarm.do("getSwarm");
  expect([view.phases[0].status, standingOfPhase(view.phases[0], view.cards)]).toEqual(["done", "cancelled"]);
  expect((await swarm.do("getReport")).needs).toEqual([]);
});

test("a card's time is that of all its runs, and of none of the waits between or after them", async () => {
  const swarm = await start({
    cards: [card("reviewed", { review: true }), card("left", { review: true }), card("cut")],
  });
  const { board } = swarm;
  await board.pass(6);
  for (const key of ["reviewed", "left"]) await swarm.finish(key);
  board.stubborn = true;
  await swarm.do("cancelCard", "cut");
  await board.pass(100);
  await swarm.do("cancelCard", "left");
  await swarm.do("requestChanges", "reviewed", { text: "Again." });
  await board.pass(2);
  await swarm.finish("reviewed");
  await board.pass(50);
  await swarm.do("approveCard", "reviewed");
  expect((await swarm.do("getSwarm")).cards.map(({ workedSeconds }) => workedSeconds)).toEqual([8, 6, 6]);
});

test("a card names all that holds it up, however far upstream", async () => {
  const inputs = [card("a", { attempts: 1 }), card("b"), card("c", { review: true })];
  const swarm = await start({
    cards: [...inputs, card("join", { after: ["a", "b", "c"] }), card("z", { after: "join" })],
  });
  await swarm.fail("a");
  await swarm.do("cancelCard", "b");
  await swarm.finish("c");
  const others = "It also waits for b (cancelled) and c (in review).";
  expect((await swarm.do("getSwarm")).cards.slice(3).map(({ waitingOn }) => waitingOn.text)).toEqual([
    `a failed. Retry it, or remove the dependency. ${others}`,
    `a failed. Retry it to go on. ${others}`,
  ]);
});
