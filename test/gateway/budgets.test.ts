import { expect, test } from "vitest";
import { prompts, withAgent } from "../support/agents";
import { call, inTurns } from "../support/model-server";

const forEver = (usage) => () => ({ calls: [call("read_handoff", { from: "x" })], usage });
const NO_TOOLS = { profile: { tools: [] } };
const PRICED = { prices: { m: { input: 2, output: 10, cached: 0.5 } }, models: { m: { maxOutput: 500 } } };

test("tokens, cached tokens and cost are recorded for each request", async () => {
  const usage = { input: 1000, cached: 400, output: 100 };
  const board = await withAgent(inTurns(forEver(usage), { text: "ok", usage }), { endpoint: PRICED });
  const card = await board.runCard();
  expect(card.usage).toEqual({
    inputTokens: 2000,
    cachedTokens: 800,
    outputTokens: 200,
    usd: expect.closeTo(0.0048, 9),
  });
  expect(card.budget).toMatchObject({ tokens: 5_000_000, spentTokens: 1400 });
});

test.each([
  ["has no price", {}, {}, null],
  ["is free", { free: true }, {}, 0],
  ["reports no usage", PRICED, null, null],
])("the cost of a model that %s", async (_, endpoint, usage, usd) => {
  const card = await (await withAgent(() => ({ text: "ok", usage }), { endpoint })).runCard();
  expect(card.usage.usd).toBe(usd);
  expect(card.budget.spentTokens).toBeGreaterThan(0);
});

test("a model with no price still hits the token budget; raising it carries the same conversation on", async () => {
  const board = await withAgent(forEver({ input: 1000, output: 50 }), NO_TOOLS);
  const card = await board.runCard({ budget: { tokens: 5000 } });
  expect(card).toMatchObject({
    status: "blocked",
    waitingOn: { kind: "budget", cardId: card.id },
    budget: { spentTokens: 4200 },
  });

  board.model.script = ({ turn }) => `after ${turn} turns`;
  await board.api.setCardBudget({ id: card.id, tokens: 50_000 });
  expect(await board.rested(card)).toMatchObject({ attempts: 1, handoff: { summary: "after 4 turns" } });
});

test("by default a card stops at 5 million uncached tokens", async () => {
  const board = await withAgent(forEver({ input: 9_000_000, cached: 7_000_000 }), NO_TOOLS);
  expect((await board.runCard()).waitingOn.kind).toBe("budget");
  expect(board.model.requests).toHaveLength(3);
});

test("parallel cards never overspend their swarm's budget, which is then one thing for a person to raise", async () => {
  const spendAll = ({ body }) => forEver({ input: 500, output: body.max_tokens })();
  const board = await withAgent(spendAll, { ...NO_TOOLS, endpoint: PRICED });
  const swarm = await board.run({ budget: { usd: 0.03 }, cards: prompts(8) });
  expect(swarm).toMatchObject({ status: "needs_you", counts: { blocked: 8 } });
  expect(swarm.usage.usd).toBeLessThanOrEqual(0.03);
  expect(swarm.usage.usd).toBeGreaterThan(0.025);
  expect((await board.api.listNeeds({})).needs).toMatchObject([{ kind: "budget", cardId: null, holdsUp: 8 }]);

  board.model.script = () => "ok";
  await board.api.setSwarmBudget({ id: swarm.id, usd: 1 });
  expect((await board.settled(swarm)).status).toBe("done");
});

test("a request that is blocked only by other reservations waits for them", async () => {
  const slow = () => new Promise((resolve) => setTimeout(resolve, 50, "ok"));
  const board = await withAgent(slow, { ...NO_TOOLS, endpoint: { models: { m: { maxOutput: 4000 } } } });
  expect((await board.run({ budget: { tokens: 6000 }, cards: prompts(4) })).status).toBe("done");
  expect(board.model.peak).toBe(1);
});
