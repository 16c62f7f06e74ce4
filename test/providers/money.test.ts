import { expect, test } from "vitest";
import { findModel } from "../../lib/config/models";
import { costOf } from "../../lib/gateway/cost";
import { withProgram } from "../support/acp-agent";
import { modelThat, prompts, withAgent } from "../support/agents";
import { call, endless } from "../support/model-server";
import { eventually } from "../support/server";
import { withTokens } from "../support/tokens";
import { tokensIn, withProvider } from "./support";

const PRICES = { m: { input: 3, output: 15 } };
const NO_PRICE = /local\/m has no price.*"prices: \{ m: \{ input/;
const factsOf = async (board) => (await board.api.listProfiles({})).profiles[0].models;

test("a well-known model has a price and a context, the config outranks them, and each says where it is from", async () => {
  const board = await withProvider("openai", () => ({ text: "ok", usage: { input: 1000, cached: 400, output: 100 } }), {
    model: "gpt-4o-2024-08-06",
    endpoint: { prices: { "gpt-4o-mini": { input: 1, output: 2 } }, models: { "gpt-4o-mini": { context: 9000 } } },
    profile: { fallback: ["local/gpt-4o-mini", "local/unheard-of"] },
  });
  expect((await board.runCard()).usage.usd).toBeCloseTo((600 * 2.5 + 400 * 1.25 + 100 * 10) / 1e6, 9);
  expect(await factsOf(board)).toMatchObject([
    { context: { tokens: 128_000, source: "catalogue" }, price: { input: 2.5, output: 10, source: "catalogue" } },
    { context: { tokens: 9000, source: "config" }, price: { input: 1, output: 2, source: "config" } },
    { context: null, price: null },
  ]);
});

test.each([
  [{ url: "http://127.0.0.1:8080" }, "gpt-oss-20b", false],
  [{ provider: "ollama" }, "gpt-oss-20b", false],
  [{ provider: "cerebras" }, "qwen-3-coder-480b", false],
  [{ url: "https://api.perplexity.ai/v1" }, "sonar", true],
  [{ api: "google" }, "models/gemini-2.5-flash", true],
])("at %j, whether %s has a price is %s", (endpoint, model, isPriced) => {
  const tokens = { inputTokens: 100, outputTokens: 100, cachedTokens: 0 };
  expect(costOf(tokens, findModel(`e/${model}`, { endpoints: { e: endpoint } })) !== null).toBe(isPriced);
});

test.each(["xai", undefined])(
  "reasoning that is counted outside the output is charged, with the provider %s",
  async (provider) => {
    const counts = { total_tokens: 1110, completion_tokens_details: { reasoning_tokens: 1000 } };
    expect((await (await withProvider(provider, () => ({ text: "ok", counts }))).runCard()).usage.outputTokens).toBe(
      1010,
    );
  },
);

test("a limit in USD of any kind refuses a model with no price before it spends", async () => {
  const limit = { budget: { usd: 1 } };
  const board = withTokens(await withAgent(() => "ok", { profiles: { thrifty: { model: "local/m", ...limit } } }));
  const { api } = await board.as("agent", { dailyBudget: { usd: 0.01 } });
  await expect(board.start({ ...limit, cards: prompts(1) })).rejects.toThrow(NO_PRICE);
  await expect(board.start({ cards: prompts(1, limit) })).rejects.toThrow(NO_PRICE);
  await expect(board.start({ cards: prompts(1, { profile: "thrifty" }) })).rejects.toThrow(NO_PRICE);
  await expect(api.createCard({ card: { prompt: "Do it.", profile: "agent" } })).rejects.toThrow(NO_PRICE);
  expect(board.model.requests).toEqual([]);
});

test("a limit in USD that comes later blocks the card at its next request, until there is a price", async () => {
  const board = await withAgent(async ({ turn }) => {
    if (turn > 0) return "Done.";
    await board.api.setSwarmBudget({ id: (await board.api.listSwarms({})).swarms[0].id, usd: 1 });
    return { calls: [call("list")] };
  });
  const card = await board.runCard();
  expect([card.waitingOn.text, board.model.requests.length]).toEqual([expect.stringMatching(NO_PRICE), 1]);
  board.configure({ ...board.config, endpoints: { local: { url: board.model.url, prices: PRICES } } });
  await board.api.retrySwarm({ id: card.swarmId });
  expect((await board.rested(card)).status).toBe("done");
});

test("under a limit in USD, a model of the chain that has no price is passed over", async () => {
  const board = await withAgent(() => "ok", {
    endpoint: { prices: PRICES },
    profile: { model: "local/new", fallback: "local/m" },
  });
  const { cards, warnings } = await board.run({ budget: { usd: 1 }, cards: prompts(1) });
  expect([cards[0].model, warnings]).toEqual(["local/m", [expect.stringContaining("local/new is passed over")]]);
});

test("50 agents whose answers are as long as they may be stay within their budget", async () => {
  const talkative = ({ body }) => {
    const output = Math.min(body.max_tokens ?? 128_000, 16_000);
    const finish = output < 16_000 ? "length" : "stop";
    return { delta: { content: "word ".repeat(output) }, finish, usage: { input: tokensIn(body), output } };
  };
  const board = await withAgent(talkative, { endpoint: { prices: PRICES }, limits: { workers: 50 } });
  const { usage, cards } = await board.run({ budget: { usd: 4 }, cards: prompts(50) });
  expect(usage.usd).toBeLessThanOrEqual(4);
  expect(usage.usd).toBeGreaterThan(3.8);
  expect(new Set(cards.map(({ status, waitingOn }) => waitingOn?.kind ?? status))).toEqual(new Set(["done", "budget"]));
});

test.each(["a", "word ", "長い"])("a stream of %j that ignores its limit is ended at the budget", async (piece) => {
  const card = await (await withAgent(() => endless(piece))).runCard({ budget: { tokens: 20_000 } });
  expect(card.waitingOn.kind).toBe("budget");
  expect(card.budget.spentTokens / 20_000).toBeCloseTo(1, 2);
});

test("an agent program's endless stream is ended at the budget too", async () => {
  const model = await modelThat(() => endless("word "));
  const work = async ({ env }) => {
    const headers = { authorization: `Bearer ${env.OPENAI_API_KEY}` };
    const body = JSON.stringify({ stream: true, messages: [{ role: "user", content: "Go." }] });
    const ask = () => fetch(`${env.OPENAI_BASE_URL}/chat/completions`, { method: "POST", headers, body });
    while (
      await ask().then(
        (response) => response.text().then(() => response.ok, Boolean),
        () => false,
      )
    );
  };
  const board = await withProgram(work, { endpoints: { e: { url: model.url } }, profile: { model: "e/m" } });
  const card = await board.runCard({ budget: { tokens: 20_000 } });
  expect(card.waitingOn.kind).toBe("budget");
  expect(card.budget.spentTokens / 20_000).toBeCloseTo(1, 2);
});

test("with no budget near, an endless stream fails the attempt", async () => {
  const board = await withAgent(() => endless("word "), { endpoint: { models: { m: { maxOutput: 1000 } } } });
  expect(await board.runCard()).toMatchObject({
    status: "failed",
    error: expect.stringContaining("past its limit on output"),
  });
});

test("the meters show an answer while it arrives", async () => {
  const chunk = JSON.stringify({ choices: [{ index: 0, delta: { content: "x".repeat(7000) } }] });
  const board = await withAgent(() => ({ write: (response) => response.write(`data: ${chunk}\n\n`) }), {
    endpoint: { prices: PRICES },
  });
  const { id, swarmId } = await board.startCard();
  await eventually(async () => (await board.api.getCard({ id })).usage.outputTokens).toBe(2000);
  expect((await board.api.getSwarm({ id: swarmId })).budget.spentUsd).toBeGreaterThan(0.03);
});

const usage = { inputTokens: 1000, outputTokens: 100, totalTokens: 1100 };
const reportsTokens = (turn) => turn.complete().then(() => ({ usage }));

test("on its own login, a program that reports no cost is charged the catalogue's price, or does not start", async () => {
  const handlers = { "session/set_model": () => ({}) };
  const board = await withProgram(reportsTokens, { handlers, profile: { agent: "codex", budget: { usd: 1 } } });
  expect((await board.runCard({ model: "gpt-4o[high]" })).usage.usd).toBeCloseTo(0.0035, 9);
  expect((await board.runCard({ model: "unheard-of" })).waitingOn.text).toContain("a limit in USD cannot hold it");
  expect(board.agent.turns).toHaveLength(1);
});

test("a program that turns out to report no cost gets no further card under a limit in USD", async () => {
  const board = await withProgram(reportsTokens, { profile: { workers: 1 } });
  const { cards } = await board.run({ budget: { usd: 1 }, cards: prompts(3) });
  expect(cards.map(({ status }) => status)).toEqual(["done", "blocked", "blocked"]);
  expect((await board.runCard()).status).toBe("done");
});

test("an answer within its limit is not cut off for being in another alphabet", async () => {
  const answer = { text: " слово".repeat(700), usage: { output: 700 } };
  const board = await withAgent(() => answer, { endpoint: { models: { m: { maxOutput: 1000 } } } });
  expect((await board.runCard()).status).toBe("done");
});
