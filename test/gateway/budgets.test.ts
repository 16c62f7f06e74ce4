import { expect, test } from "vitest";
import { readBudget } from "../../components/budget/typed-budget";
import { describeUsage } from "../../components/status/usage";
import { totalUsage } from "../../lib/board/usage";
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

test("a limit that is spent already is refused, and one can be removed, even if it is the profile's", async () => {
  const board = await withAgent(forEver({ input: 3_000_000 }), { ...NO_TOOLS, endpoint: PRICED });
  const { api } = board;
  const swarm = await board.run({ budget: { usd: 10 }, cards: prompts(1) });
  const [{ id }] = swarm.cards;
  await expect(api.setSwarmBudget({ id: swarm.id, usd: 11 })).rejects.toThrow("The swarm has spent $12.00");
  await expect(api.setCardBudget({ id, tokens: 5_500_000 })).rejects.toThrow(/has spent 6,000,\d+ tokens/);
  await expect(api.setCardBudget({ id, usd: "lots" })).rejects.toThrow('a number, 0 or more, or "none"');
  expect((await api.setCardBudget({ id, tokens: "none", usd: "none" })).budget).toMatchObject({
    tokens: null,
    usd: null,
  });
  await board.settled(swarm);
  expect((await api.setSwarmBudget({ id: swarm.id, tokens: 1e8, usd: null })).budget.usd).toBe(10);
  await board.settled(swarm);

  board.model.script = () => "ok";
  await api.setSwarmBudget({ id: swarm.id, usd: "none" });
  expect(await board.settled(swarm)).toMatchObject({ status: "done", budget: { tokens: 1e8, usd: null } });
});

test.each([
  ["1,000", "2", true, { usd: 2 }, undefined],
  ["", "1", true, { tokens: "none" }, undefined],
  ["1,000", "0.4", false, { usd: 0.4 }, "It has spent $0.50 already"],
  ["1,000", "0.8", false, { usd: 0.8 }, undefined],
  ["1,000", "0.8", true, { usd: 0.8 }, "less than the limit"],
  ["1,000", "$", true, { usd: Number.NaN }, "as a number"],
])("the form reads %j tokens and %j dollars (raising: %s)", (tokens, usd, raises, change, fault) => {
  expect(readBudget({ tokens, usd }, { tokens: 1000, usd: 1, spentTokens: 10, spentUsd: 0.5 }, raises)).toEqual({
    change,
    fault: fault && expect.stringContaining(fault),
  });
});

test("where only a part of the cost is known, that is shown as the least", () => {
  const request = (usd, estimated = false) => ({ inputTokens: 500, outputTokens: 0, cachedTokens: 0, usd, estimated });
  const line = (...requests) => describeUsage(totalUsage(requests));
  expect(line(request(0.25), request(0.5))).toBe("1K tokens · $0.75");
  expect(line(request(0.25), request(null))).toBe("1K tokens · at least $0.25");
  expect(line(request(0.25), request(9, true))).toBe("1K tokens · at least $0.25");
  expect(line(request(0), request(null))).toBe("1K tokens · cost unknown");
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
