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
    needs: [{ cardId: swarm.idOf("c2"), text: expect.stringContaining("Retry it, mark it done or drop it.") }],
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
