import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { OVERHEAD } from "../../lib/features/setup/checks/least-context";
import { estimateTokens } from "../../lib/gateway/cost";
import { withProgram } from "../support/acp-agent";
import { modelThat, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { asOllama, CONTEXT_ROUTES, ONE_ATTEMPT, refusal, tokensIn } from "./support";

const words = (count) => `Begin here. ${"so it is ".repeat(count / 3)}`;
const blockedWith = (pattern) => ({
  status: "blocked",
  waitingOn: { kind: "attention", text: expect.stringMatching(pattern) },
});
const factsOf = async (board) => (await board.api.listProfiles({})).profiles[0].models[0];

async function withOllama(script, { server, ...options } = {}) {
  const board = await withAgent(script, options);
  asOllama(board.model, server);
  return board;
}

describe.each([
  ["llama.cpp", "--ctx-size"],
  ["vllm", "--max-model-len"],
  ["lmstudio", "larger context length"],
])("on %s", (provider, fix) => {
  test("the conversation and each answer stay within the server's context, even if the config says more", async () => {
    let answers = 0;
    const script = ({ body }) => {
      if (tokensIn(body) + body.max_tokens > 4096) return refusal("Never to be seen.");
      const usage = { input: tokensIn(body) };
      return ++answers < 12 ? { calls: [call("read", { path: "page" })], usage } : "Done.";
    };
    const board = await withAgent(script, { endpoint: { models: { m: { context: 32_768 } } } });
    board.model.routes = CONTEXT_ROUTES[provider](4096);
    writeFileSync(join(board.dir, "page"), "some words here\n".repeat(250));
    expect(await board.runCard()).toMatchObject({ status: "done", attempts: 1 });
    expect(await factsOf(board)).toMatchObject({ provider, context: { tokens: 4096, source: "server" } });
  });

  test("a card that cannot fit says so before it runs, and runs once the server has more", async () => {
    const board = await withAgent(() => "Done.");
    board.model.routes = CONTEXT_ROUTES[provider](4096);
    const card = await board.runCard({ prompt: words(6000) });
    expect(card).toMatchObject(blockedWith(new RegExp(`context of 4,096 tokens.*${fix}`)));
    expect(board.model.requests).toEqual([]);

    board.model.routes = CONTEXT_ROUTES[provider](16_384);
    await board.api.retryCard({ id: card.id });
    expect((await board.rested(card)).status).toBe("done");
  });
});

test("LM Studio is asked to load a model with enough context, once for all the cards", async () => {
  const board = await withAgent(() => "Done.");
  const [listed, loads] = [{ id: "m", state: "not-loaded", max_context_length: 16_384 }, []];
  board.model.routes = {
    "/api/v0/models": { data: [listed] },
    "/api/v1/models/load": (body) => {
      loads.push(body);
      return Object.assign(listed, { state: "loaded", loaded_context_length: body.context_length });
    },
  };
  expect((await board.run({ cards: Array(4).fill({ prompt: words(6000) }) })).status).toBe("done");
  expect(loads).toEqual([{ model: "m", context_length: 16_384 }]);
});

test("Ollama is asked for a larger context than its default, so the task is read, and tools work", async () => {
  const script = inTurns({ calls: [call("list")] }, ({ briefing, results }) =>
    complete(`${briefing.length} ${results}`),
  );
  const params = { temperature: 0.2, topP: 0.9, reasoning_effort: "none" };
  const board = await withOllama(script, { endpoint: { models: { m: { params } } } });
  const card = await board.runCard({ prompt: words(9000) });
  expect(card.error).toBe(null);
  expect(card.handoff.summary).toMatch(/^27\d\d\d \[The directory is empty\.\]$/);
  expect(card.usage.inputTokens).toBe(board.model.requests.reduce((total, { body }) => total + tokensIn(body), 0));
  expect(board.model.requests[0].body).toMatchObject({
    think: false,
    options: { num_ctx: 32_768, temperature: 0.2, top_p: 0.9 },
  });
});

test.each([
  ["the config", { endpoint: { models: { m: { context: 65_536 } } } }, 65_536],
  ["its Modelfile", { server: { parameters: 'stop "x"\nnum_ctx      12288' } }, 12_288],
  ["its training", { server: { trained: 8192 }, endpoint: { models: { m: { context: 65_536 } } } }, 8192],
])("an Ollama model's context may come from %s", async (_, options, context) => {
  const board = await withOllama(() => "Done.", options);
  await board.runCard();
  expect(board.model.requests[0].body.options.num_ctx).toBe(context);
});

test("a prompt that is denser than Muster guessed is refused by Ollama, and never cut", async () => {
  const board = await withOllama(() => "Done.", { profile: ONE_ATTEMPT });
  const { script } = board.model;
  board.model.script = (request) => script({ ...request, body: { ...request.body, options: { num_ctx: 100 } } });
  expect(await board.runCard()).toMatchObject({
    status: "failed",
    error: expect.stringContaining('Raise the model\'s "context"'),
  });
});

test("a card that does not fit the first model goes to a fallback that it fits", async () => {
  const spare = await modelThat(() => "From the spare.");
  const options = {
    endpoints: { spare: { url: spare.url } },
    profile: { fallback: "spare/s" },
    server: { trained: 2048 },
  };
  expect((await (await withOllama(() => "Done.", options)).runCard({ prompt: words(6000) })).model).toBe("spare/s");
});

test("a server that Muster does not know gives itself away by counting fewer tokens than there are words", async () => {
  const board = await withAgent(({ body }) => ({
    text: "How can I help?",
    usage: { input: Math.min(tokensIn(body), 4096) },
  }));
  expect(await board.runCard({ prompt: words(6000) })).toMatchObject(
    blockedWith(/read only 4,096 tokens.*larger context/),
  );
  expect((await board.runCard({ prompt: " ".repeat(9000) + words(2400) })).status).toBe("done");
});

test("a model with no tools answers in words for a profile that needs none, and is given its inputs whole", async () => {
  const board = await withOllama(({ briefing }) => `I read ${briefing.match(/x+/g).at(-1).length}.`, {
    server: { tools: false, trained: 4096 },
    profile: { tools: [] },
    profiles: { reader: { model: "local/m" } },
  });
  const source = (key, size) => ({ key, run: `head -c ${size} /dev/zero | tr '\\0' x` });
  const { cards } = await board.run({
    cards: [
      { prompt: "Count.", after: "fits" },
      { prompt: "Count.", after: "vast" },
      { prompt: "Read a file.", profile: "reader" },
      source("fits", 9000),
      source("vast", 90_000),
    ],
  });
  expect(cards.slice(0, 3)).toMatchObject([
    { handoff: { summary: "I read 9000." } },
    blockedWith(/context of 4,096 tokens/),
    blockedWith(/cannot call tools.*"tools: \[\]"/),
  ]);
});

test("an agent program cannot ask Ollama for more, so it is stopped before its prompt would be cut", async () => {
  const model = await modelThat(() => "Done.");
  asOllama(model);
  const statuses = [];
  const work = async ({ env, card }) => {
    const headers = { authorization: `Bearer ${env.OPENAI_API_KEY}` };
    for (const size of card === "grows" ? [30, 9000] : [9000]) {
      const body = JSON.stringify({ messages: [{ role: "user", content: words(size) }], tools: [{}] });
      const response = await fetch(`${env.OPENAI_BASE_URL}/chat/completions`, { method: "POST", headers, body });
      statuses.push(/context_length_exceeded|Done/.exec(await response.text())?.[0]);
    }
  };
  const board = await withProgram(work, {
    endpoints: { e: { url: model.url } },
    profile: { model: "e/m", ...ONE_ATTEMPT },
  });
  await board.runCard({ key: "grows" });
  expect(statuses.slice(0, 2)).toEqual(["Done", "context_length_exceeded"]);
  expect(await board.runCard()).toMatchObject(blockedWith(/4,096 tokens.*OLLAMA_CONTEXT_LENGTH/));
  expect(model.requests.filter(({ body }) => tokensIn(body) > 4096)).toEqual([]);
});

test.each(Object.keys(OVERHEAD))("doctor's figure for the overhead of %s is near the truth", async (toolset) => {
  const sizeWith = async (tools) => {
    const board = await withAgent(() => "Done.", { profile: { tools } });
    await board.runCard();
    return estimateTokens(JSON.stringify(board.model.requests[0].body).length);
  };
  const size = toolset === "always" ? await sizeWith([]) : (await sizeWith([toolset])) - (await sizeWith([]));
  expect(Math.abs(size - OVERHEAD[toolset]), `It is ${size}.`).toBeLessThan(100);
});

test("where the limit on output is what overflows an unknown context, it gives way before the inputs do", async () => {
  const board = await withAgent(({ body, briefing }) => {
    if (tokensIn(body) + body.max_tokens > 16_384) return refusal("This model's maximum context length is 16384.");
    return briefing.includes("Count") ? `${briefing.match(/fig /g).length} figs` : `${"fig ".repeat(1500)}end`;
  });
  const { cards } = await board.run({
    cards: [
      { key: "a", prompt: "Pick." },
      { prompt: "Count.", after: ["a"] },
    ],
  });
  expect(cards[1].handoff.summary).toBe("1500 figs");
});

test("a server behind a failing proxy is asked again, and not taken for an unknown one", async () => {
  const board = await withOllama(() => "Done.");
  const { routes } = board.model;
  board.model.routes = { "/v1/models": { status: 502 } };
  await board.runCard();
  board.model.routes = routes;
  await board.runCard();
  expect(board.model.requests.at(-1).url).toBe("/api/chat");
});

test("cached tokens that a server counts apart are no sign of a cut prompt", async () => {
  const board = await withAgent(({ body }) => ({ text: "Read.", usage: { input: 2100, cached: tokensIn(body) } }));
  expect((await board.runCard({ prompt: words(6000) })).status).toBe("done");
});

test("a local model is offered read_output only once there is an output to read", async () => {
  const script = inTurns({ calls: [call("shell", { command: "seq 100000" })] }, "Counted.");
  const board = await withOllama(script, { profile: { tools: ["shell"] } });
  await board.runCard();
  const offers = board.model.requests.map(({ body }) =>
    body.tools.some((tool) => tool.function.name === "read_output"),
  );
  expect(offers).toEqual([false, true]);
});
