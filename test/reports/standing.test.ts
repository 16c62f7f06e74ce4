import { expect, test } from "vitest";
import { standingOfPhase } from "../../lib/contract/progress";
import { card, cards, start } from "../support/board";

test("a swarm that a cancelled card stops has not failed in words, and needs a person", async () => {
  const swarm = await start({ cards: cards("c", 2) });
  await swarm.do("cancelCard", "c2");
  expect((await swarm.do("getReport")).needs).toEqual([]);
  await swarm.board.pass(3);
  await swarm.finish("c1");
  const report = await swarm.do("getReport");
  expect(report).toMatchObject({
    swarm: { status: "failed", standing: "stopped" },
    outcome: "Stopped short after 3s: 1 of 2 cards done and 1 cancelled.",
    needs: [
      {
        kind: "failure",
        cancelled: true,
        cardId: swarm.idOf("c2"),
        text: expect.stringContaining("Retry it, or mark it done."),
      },
    ],
  });
  const view = await swarm.do("getSwarm");
  expect([view.standing, standingOfPhase(view.phases[0], view.cards)]).toEqual(["stopped", "stopped"]);
  const { api } = swarm.board;
  const [settled] = (await api.listEvents({ swarm: swarm.id, type: ["swarm.settled"] })).events;
  expect(settled.data).toEqual({ status: "failed", standing: "stopped" });
  expect((await api.getOverview({})).ended).toMatchObject([{ standing: "stopped" }]);
});

test("a swarm with a failed card has failed, whatever was cancelled, and a list tells the two apart", async () => {
  const broken = await start({ cards: [card("a", { attempts: 1 }), card("b")] });
  const { board } = broken;
  const stopped = await board.start({ cards: [card("c")] });
  await broken.do("cancelCard", "b");
  await broken.fail("a");
  await stopped.do("cancelCard", "c");
  const listed = async (status) => (await board.api.listSwarms({ status })).swarms.map(({ standing }) => standing);
  expect([await listed(["failed"]), await listed(["stopped"])]).toEqual([["stopped", "failed"], ["stopped"]]);
  expect((await broken.do("getReport")).needs.map(({ cancelled }) => cancelled)).toEqual([false, true]);
});

test("a card in review leads the results, and its runs are named for what they were", async () => {
  const swarm = await start({ cards: [card("plain"), card("read", { review: true })] });
  for (const key of ["plain", "read"]) await swarm.finish(key);
  expect((await swarm.do("getReport")).results).toMatchObject([
    { key: "read", status: "review", risk: "decision", text: "result of read" },
    { key: "plain" },
  ]);
  for (const key of ["plain", "read"]) await swarm.do("requestChanges", key, { text: "Again." });
  const labels = async (key) => (await swarm.do("getCard", key)).runs.map(({ label }) => label).join();
  expect([await labels("plain"), await labels("read")]).toEqual(["Attempt 1,Follow-up 1", "Attempt 1,Rework 1"]);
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
