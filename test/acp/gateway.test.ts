import { describe, expect, test } from "vitest";
import { KEEP_ALIVE_MS } from "../../lib/gateway/proxy/reply";
import { withProgram } from "../support/acp-agent";
import { providerThat, TOKENS } from "../support/acp-provider";
import { gate, prompts } from "../support/agents";
import { eventually } from "../support/server";
import { VirtualClock } from "../support/virtual-clock";

const openai = (path, limit) => (env, stream) => ({
  url: env.OPENAI_BASE_URL + path,
  headers: { authorization: `Bearer ${env.OPENAI_API_KEY}` },
  body: { model: "costly", stream, [limit]: 8000 },
});

/** The request that each provider's own SDK would make of these variables, for a model of the program's choosing. */
const REQUESTS = {
  openai: openai("/chat/completions", "max_tokens"),
  "openai-responses": openai("/responses", "max_output_tokens"),
  anthropic: (env, stream) => ({
    url: `${env.ANTHROPIC_BASE_URL}/v1/messages?beta=true`,
    headers: { "x-api-key": env.ANTHROPIC_API_KEY },
    body: { model: "costly", stream, max_tokens: 8000 },
  }),
  google: (env, stream) => ({
    url: `${env.GOOGLE_GEMINI_BASE_URL}/v1beta/models/costly:${stream ? "streamGenerateContent?alt=sse" : "generateContent"}`,
    headers: { "x-goog-api-key": env.GEMINI_API_KEY },
    body: { generationConfig: { maxOutputTokens: 8000 } },
  }),
};

const KEY = "dummy-endpoint-key";
const hello = () => ({ text: "Hello." });
const modelOf = ({ url, body }) => body.model ?? /models\/(.*):/.exec(url)[1];
const outputOf = ({ body }) => body.max_tokens ?? body.max_output_tokens ?? body.generationConfig.maxOutputTokens;
const post = ({ url, headers, body }) => fetch(url, { method: "POST", headers, body: JSON.stringify(body) });

/** A board whose agent asks its model, and hands off the answer if it gets one. */
async function through(api, answer, { work, endpoint, profile, ...more } = {}) {
  const provider = await providerThat(answer);
  const prices = { m: { input: 1, output: 10, cached: 0.1 } };
  const endpoints = {
    main: { api, url: provider.url, keyEnv: "MAIN_KEY", prices, ...endpoint },
    spare: { api, url: provider.url, free: true },
  };
  const ask = (turn, stream = true) => post(REQUESTS[api](turn.env, stream));
  const askOnce = async (turn) => {
    const response = await ask(turn);
    const text = await response.text();
    await (response.ok ? turn.complete(text) : turn.say(text));
  };
  const board = await withProgram((turn) => (work ?? askOnce)(turn, ask), {
    ...more,
    endpoints,
    profile: { model: "main/m", attempts: 1, ...profile },
    env: { MAIN_KEY: KEY },
  });
  return Object.assign(board, { provider });
}

describe.each(Object.keys(REQUESTS))("over %s", (api) => {
  test("each request goes to the profile's model with the endpoint's key, and is metered", async () => {
    const work = async (turn, ask) => {
      const answers = [await (await ask(turn, true)).text(), await (await ask(turn, false)).text()];
      await turn.complete(answers.join("\n---\n"));
      return { usage: { inputTokens: 7, outputTokens: 7, totalTokens: 14 } };
    };
    const board = await through(api, hello, { work, profile: { env: ["MAIN_KEY"] } });
    const card = await board.runCard();
    expect(card.handoff.summary).toMatch(/data: .*Hello\..*\n---\n\{.*Hello\./s);
    const twice = Object.fromEntries(Object.entries(TOKENS).map(([kind, each]) => [kind, each * 2]));
    expect(card).toMatchObject({ model: "main/m", usage: { ...twice, usd: expect.closeTo(0.00228, 8) } });

    const [{ env }] = board.agent.turns;
    expect(board.provider.requests.map(modelOf)).toEqual(["m", "m"]);
    expect(JSON.stringify(board.provider.requests[0].headers)).toContain(KEY);
    expect(JSON.stringify(board.provider.requests)).not.toContain(env.MUSTER_TOKEN);
    expect(JSON.stringify(env)).not.toContain(KEY);
    expect((await post(REQUESTS[api](env, true))).status).toBe(401);
  });

  test("the endpoint's limit on requests binds its programs together", async () => {
    const answering = gate();
    const board = await through(api, answering.before(hello()), { endpoint: { requests: 1 } });
    const swarm = await board.start({ cards: prompts(2) });
    const activities = async () => (await board.api.getSwarm({ id: swarm.id })).cards.map((card) => card.activity);
    await eventually(activities).toContain('Waiting for the endpoint "main"');
    await answering.reached;
    expect(board.provider.requests).toHaveLength(1);
    answering.open();
    expect((await board.settled(swarm)).status).toBe("done");
  });

  test("a budget stops a program that never would, and raising it resumes the session", async () => {
    const work = async (turn, ask) => {
      if (turn.index > 0) return turn.complete();
      while (await ask(turn).then((response) => response.text().then(() => response.ok)));
    };
    const board = await through(api, hello, { work, profile: { budget: { tokens: 1350 } } });
    const card = await board.runCard();
    expect(card.waitingOn).toMatchObject({ kind: "budget", text: expect.stringContaining("1,300 of 1,350 tokens") });
    const [first, second] = board.provider.requests.map(outputOf);
    expect([first < 1350, second < 700]).toEqual([true, true]);
    await board.api.setCardBudget({ id: card.id, tokens: 10_000 });
    expect(await board.rested(card)).toMatchObject({ status: "done", attempts: 1 });
  });

  test("a spent quota falls back unseen by the program, and the card says so", async () => {
    const answer = (request) => (modelOf(request) === "m" ? { status: 402 } : hello());
    const board = await through(api, answer, { profile: { fallback: ["spare/cheap"] } });
    const card = await board.runCard();
    expect(card).toMatchObject({ status: "done", model: "spare/cheap", fallback: true, usage: { usd: 0 } });
    expect(JSON.stringify(await board.transcript(card))).toContain("Falling back to spare/cheap");
    expect(JSON.stringify(board.provider.requests[1].headers)).not.toContain(KEY);
  });
});

test("a rate limit defers the card, which resumes unaided and uses no attempt", async () => {
  const clock = new VirtualClock();
  const lifted = clock.now() + 60_000;
  const answer = () => (clock.now() < lifted ? { status: 429, headers: { "retry-after": "60" } } : hello());
  const board = await through("anthropic", answer, { clock });
  const card = await board.startCard();
  await eventually(async () => (await board.api.getCard({ id: card.id })).waitingOn?.until).toBe(lifted);
  await clock.advance(60_000);
  expect(await board.rested(card)).toMatchObject({ status: "done", attempts: 1 });
});

test("a refused key fails the card with the cause, and the key is not in it", async () => {
  const board = await through("openai", () => ({ status: 401, error: { message: `Bad key ${KEY}` } }));
  expect(await board.runCard()).toMatchObject({
    status: "failed",
    error: expect.stringContaining("401 Bad key [key]"),
  });
});

test("a prompt that is too long is the program's to shorten", async () => {
  const error = { message: "prompt is too long" };
  const work = async (turn, ask) => {
    const response = await ask(turn);
    await turn.complete(`${response.status} ${(await response.json()).error.message}`);
  };
  const board = await through("anthropic", () => ({ status: 400, error }), { work });
  expect((await board.runCard()).handoff.summary).toBe("400 prompt is too long");
});

test("an answer that breaks off is broken for the program too, and is charged", async () => {
  const line = {};
  const hold = new Promise((_, reject) => (line.cut = reject));
  const work = async (turn, ask) => {
    const response = await ask(turn);
    line.cut();
    await turn.complete(await response.text().catch(() => "Broken."));
  };
  const board = await through("openai", () => ({ text: "Half of an ans", hold }), { work });
  const card = await board.runCard();
  expect(card).toMatchObject({ handoff: { summary: "Broken." }, usage: { outputTokens: 4, usd: null } });
  expect(board.provider.requests).toHaveLength(1);
});

test("a request that waits is sent its headers, so that the program does not give up", async () => {
  const [clock, answering, waiting] = [new VirtualClock(), gate(), gate()];
  const work = async (turn, ask) => {
    const response = await ask(turn);
    void waiting.before()();
    await turn.complete(await response.text());
  };
  const board = await through("google", answering.before(hello()), { work, clock });
  const card = await board.startCard();
  await answering.reached;
  await clock.advance(KEEP_ALIVE_MS);
  await waiting.reached;
  answering.open();
  expect((await board.rested(card)).handoff.summary).toContain("Hello.");
});

test("only requests for an answer are forwarded, and counting tokens is free", async () => {
  const work = async (turn) => {
    const request = REQUESTS.anthropic(turn.env, false);
    const at = (path) => post({ ...request, url: turn.env.ANTHROPIC_BASE_URL + path });
    const refused = await Promise.all(["/v1/files", "/v1/messages/batches", "/v1/chat/completions"].map(at));
    const count = await (await at("/v1/messages/count_tokens")).json();
    await turn.complete("Tried.", { data: { count, statuses: refused.map(({ status }) => status) } });
  };
  const board = await through("anthropic", hello, { work });
  const { data } = (await board.runCard()).handoff;
  expect(data).toEqual({ count: { input_tokens: expect.any(Number) }, statuses: [404, 404, 404] });
  expect(board.provider.requests).toEqual([]);
});

test("a program on its own login may not spend an endpoint's key", async () => {
  const work = async (turn) => {
    const env = { OPENAI_BASE_URL: `${turn.env.MUSTER_URL}/gateway/v1`, OPENAI_API_KEY: turn.env.MUSTER_TOKEN };
    await turn.complete(String((await post(REQUESTS.openai(env))).status));
  };
  const board = await through("openai", hello, { work, profile: { model: undefined } });
  expect((await board.runCard()).handoff.summary).toBe("403");
});
