import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { modelThat, prompts, serveHere, withAgent } from "../support/agents";
import { call, inTurns } from "../support/model-server";
import { eventually } from "../support/server";
import { VirtualClock } from "../support/virtual-clock";
import { ONE_ATTEMPT, refusal, tokensIn, withProvider } from "./support";

const DAY = 86_400_000;
const ABOVE_RATE = {
  status: 429,
  error: { code: "rate_limit_exceeded", message: "Request too large for gpt-5 on tokens per min (TPM): Limit 30000." },
};

const waitOf = async (board, { id }) => (await board.api.getCard({ id })).waitingOn;

async function onVirtualClock(script) {
  const [model, clock] = [await modelThat(script), new VirtualClock()];
  const config = { endpoints: { e: { url: model.url } }, profiles: { agent: { model: "e/m", ...ONE_ATTEMPT } } };
  return Object.assign(await serveHere(config, {}, clock), { model });
}

test.each([
  ["openai", ABOVE_RATE],
  ["xai", refusal("This model's maximum prompt length is 131072 but the request contains 537812 tokens.")],
  ["kimi", refusal("Invalid request: Your request exceeded model token limit: 262144")],
  ["groq", refusal("Please reduce the length of the messages or completion.")],
  [
    "openrouter",
    refusal("Provider returned error", { metadata: { raw: '{"error":{"message":"prompt is too long"}}' } }),
  ],
  [undefined, { text: "The answer is", finish: "length", usage: { output: 3 } }],
])("when %s says that a request is too long, in its own way, the history is shortened", async (provider, tooLong) => {
  let answers = 0;
  const read = { calls: [call("read", { path: "page" })] };
  const board = await withProvider(provider, ({ body }) =>
    tokensIn(body) > 5000 ? tooLong : ++answers < 8 ? read : "Done.",
  );
  writeFileSync(join(board.dir, "page"), "some words here\n".repeat(250));
  expect(await board.runCard()).toMatchObject({ runs: [{}], handoff: { summary: "Done." } });
});

test("a request that is above a minute's whole limit however short it is made falls back, or fails", async () => {
  const spare = await modelThat(() => "From the spare.");
  const board = await withProvider("openai", () => ABOVE_RATE, {
    endpoints: { spare: { url: spare.url } },
    profiles: { safe: { model: "local/m", fallback: "spare/s" } },
  });
  expect(await board.runCard()).toMatchObject({
    status: "failed",
    error: expect.stringContaining("Request too large"),
  });
  expect((await board.runCard({ profile: "safe" })).model).toBe("spare/s");
});

test("the cause of an error behind OpenRouter is the card's", async () => {
  const board = await withProvider("openrouter", () =>
    refusal("Provider returned error", { metadata: { raw: "tools.0.name: String should match pattern" } }),
  );
  expect((await board.runCard()).error).toContain("Provider returned error: tools.0.name: String should match pattern");
});

test("Gemini's daily quota rests the one model, and its neighbour goes on", async () => {
  const details = [{ violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }] }];
  const board = await withProvider(
    "google",
    ({ model }) => (model === "m" ? { status: 429, error: { details } } : "ok"),
    {
      profile: { fallback: "local/lite" },
      limits: { workers: 1 },
    },
  );
  expect((await board.run({ cards: prompts(2) })).status).toBe("done");
  expect(board.model.requests.map(({ model }) => model)).toEqual(["m", "lite", "lite"]);
});

test("a 500 that one request always gets fails its attempt with the message, even with no other card to compare", async () => {
  const crash = { status: 500, error: { message: "Failed to parse input at pos 7" } };
  const board = await withAgent(({ card }) => (card ? crash : "OK."), { profile: ONE_ATTEMPT });
  expect(await board.runCard()).toMatchObject({
    status: "failed",
    error: expect.stringMatching(/500 Failed to parse input at pos 7\. It answers others/),
  });
});

test("so does an answer that always breaks off for one request", async () => {
  const board = await withAgent(({ card }) => ({ text: "OK.", breakOff: Boolean(card) }), { profile: ONE_ATTEMPT });
  expect(await board.runCard()).toMatchObject({
    status: "failed",
    error: expect.stringContaining("It answers others"),
  });
});

test("a 500 that every request gets is an outage, which uses no attempt", async () => {
  const board = await withAgent(() => ({ status: 500 }), { profile: ONE_ATTEMPT });
  const card = await board.startCard();
  await eventually(() => board.model.requests.some(({ card }) => !card)).toBe(true);
  board.model.script = () => "Back.";
  expect(await board.rested(card)).toMatchObject({ status: "done", attempts: 1 });
});

test("pings during long thinking are signs of life", async () => {
  const open = {};
  const board = await onVirtualClock(() => ({ write: (response) => (open.response = response) }));
  const card = await board.startCard();
  await eventually(() => Boolean(open.response)).toBe(true);
  const send = (text) => new Promise((resolve) => open.response.write(text, resolve));
  // Each is within the limit on silence, and together they are past both that and the limit on a stall.
  for (let pings = 0; pings < 12; pings++) {
    await send(": OPENROUTER PROCESSING\n\n");
    await board.api.getCard({ id: card.id });
    await board.clock.advance(60_000);
  }
  const last = { choices: [{ index: 0, delta: { content: "Thought it over." }, finish_reason: "stop" }] };
  open.response.end(`data: ${JSON.stringify(last)}\n\n`);
  expect(await board.rested(card)).toMatchObject({ status: "done", runs: [{}] });
  expect(board.model.requests).toHaveLength(1);
});

test("a limit that resets in a week is waited out with no retry, across a restart", async () => {
  const board = await onVirtualClock(() => ({ status: 429, headers: { "retry-after": String((7 * DAY) / 1000) } }));
  const reset = board.clock.now() + 7 * DAY;
  const card = await board.startCard();
  await eventually(() => waitOf(board, card)).toMatchObject({ kind: "deferred", until: reset });
  await board.restart();
  await board.clock.advance(6 * DAY);
  expect([(await waitOf(board, card)).until, board.model.requests.length]).toEqual([reset, 1]);
  board.model.script = () => "A new week.";
  await board.clock.advance(DAY);
  expect(await board.rested(card)).toMatchObject({ status: "done", attempts: 1 });
});

test("after a 402, a person can try one card now, or all of them, and they carry on where they were", async () => {
  const board = await onVirtualClock(inTurns({ calls: [call("list")] }, { status: 402 }));
  const swarm = await board.start({ workers: 1, cards: prompts(3) });
  const [first, , last] = swarm.cards;
  await eventually(() => waitOf(board, last)).toMatchObject({ kind: "deferred" });

  await board.api.retryCard({ id: first.id });
  await eventually(() => board.model.requests).toHaveLength(3);
  await eventually(() => waitOf(board, first)).toMatchObject({ kind: "deferred" });

  board.model.script = ({ turn }) => `After ${turn} turns.`;
  await board.api.retryCard({ id: first.id });
  expect(await board.rested(first)).toMatchObject({ attempts: 1, handoff: { summary: "After 1 turns." } });
  await board.api.retrySwarm({ id: swarm.id });
  expect((await board.settled(swarm)).status).toBe("done");
});
