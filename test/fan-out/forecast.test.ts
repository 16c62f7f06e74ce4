import { expect, test, vi } from "vitest";
import { describeTimeLeft } from "../../lib/board/time-left";
import { printForecast } from "../../lib/cli/forecast/describe";
import { card, openBoard } from "../support/board";
import { CONTEST, config, handOff, ITEMS, playContest, playItems } from "./scripted";

test("a list counts as one item, and at least that, until it is known", async () => {
  const board = await openBoard(config);
  const [find, each] = ITEMS.cards;
  const cards = [find, { ...each, estimate: 20, budget: { usd: 2 } }, card("last", { after: "do", estimate: 1 })];
  const plan = { ...ITEMS, cards };
  const before = await board.api.forecastPlan({ plan });
  expect(before).toMatchObject({ atLeast: true, cards: 3, seconds: 31, cost: { capUsd: null }, warnings: [] });
  expect([before.criticalPath, describeTimeLeft(before)]).toEqual([["find", "do-1", "last"], "at least 31s left"]);
  const log = vi.spyOn(console, "log").mockImplementationOnce(() => {});
  printForecast(before, {}, "");
  expect(log.mock.calls[0][0]).toMatch(/At least 31s for at least 3 cards.*items of do are not known yet/s);

  const swarm = await board.start(plan);
  await swarm.do("pauseSwarm");
  await handOff(swarm, "find", { data: { files: ["a", "b", "c"] } });
  const known = { atLeast: false, cards: 4, seconds: 41, workSeconds: 61, cost: { capUsd: 6 } };
  expect(await swarm.do("getForecast")).toMatchObject(known);
  await swarm.do("resumeSwarm");
  expect([swarm.running(), await swarm.do("getForecast")]).toMatchObject([["do-1", "do-2"], known]);
});

test("history learns the time and the cost of one item", async () => {
  const board = await openBoard(config);
  await playItems(board);
  const again = await board.start(ITEMS);
  expect(await again.do("getForecast")).toMatchObject({ seconds: 30, durations: { card: 1 }, cost: { highUsd: 1 } });
  await handOff(again, "find", { data: { files: [1, 2, 3, 4] } });
  expect(await again.do("getForecast")).toMatchObject({ seconds: 40, cost: { lowUsd: 4, highUsd: 4 } });
});

test("candidates and their judge are counted before they exist, each by its own past", async () => {
  const board = await openBoard(config);
  const first = await board.api.forecastPlan({ plan: CONTEST });
  expect(first).toMatchObject({ atLeast: false, cards: 4, seconds: 120, workSeconds: 240 });
  expect(first.warnings.join()).not.toContain("Nobody");

  await playContest(board);
  const plan = { ...CONTEST, cards: [{ ...CONTEST.cards[0], bestOf: ["slow", "fast"] }] };
  const swarm = await board.start(plan, { draft: true });
  const whole = {
    cards: 3,
    seconds: 35,
    workSeconds: 45,
    criticalPath: ["best-1", "best-judge"],
    cost: { lowUsd: 5.5 },
  };
  expect(await swarm.do("getForecast")).toMatchObject(whole);
  await swarm.do("startSwarm");
  expect(await swarm.do("getForecast")).toMatchObject(whole);
  for (const key of ["best-1", "best-2"]) await handOff(swarm, key);
  await board.pass(2);
  expect(await swarm.do("getForecast")).toMatchObject({ cards: 1, seconds: 3, cost: { lowUsd: 0.5 } });
});

test("the members of a card that cannot start are left out with it", async () => {
  const swarm = await (await openBoard(config)).start(ITEMS);
  await swarm.do("cancelCard", "find");
  const { cards, atLeast, warnings } = await swarm.do("getForecast");
  expect([cards, atLeast, warnings]).toEqual([0, false, [expect.stringContaining("leaves out do,")]]);
});
