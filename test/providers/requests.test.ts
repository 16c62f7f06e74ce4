import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findModel } from "../../lib/config/models";
import { withProgram } from "../support/acp-agent";
import { gate, modelThat } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { overApi, refusal, withProvider } from "./support";

const LIST = { calls: [call("list")] };
const turnsIn = ({ messages }) => messages.filter(({ role }) => role === "assistant");
const refusing = (objection, script) => (request) => (objection(request.body) ? refusal("Refused.") : script(request));

/** Runs a card that a person steers while its first answer, which calls a tool, is on its way. */
async function steered(provider, objection, first, options) {
  const held = gate();
  const board = await withProvider(provider, refusing(objection, inTurns(held.before(first), LIST, "Done.")), options);
  const card = await board.startCard();
  await held.reached;
  await board.api.steerCard({ id: card.id, text: "Be brief." });
  held.open();
  expect(await board.rested(card)).toMatchObject({ status: "done", error: null });
  return board.model.requests.at(-1).body;
}

/** Runs a card whose first turn is another provider's. */
async function fallenBackTo(provider, objection) {
  const first = await modelThat(inTurns({ thought: "Private.", ...LIST }, { status: 402 }));
  const board = await withProvider(
    provider,
    refusing(objection, () => "Done."),
    {
      endpoints: { first: { url: first.url } },
      profile: { model: "first/m", fallback: "local/m" },
    },
  );
  return board.runCard();
}

test.each([
  [{ keyEnv: "KEY" }, "openai", "openai", "https://api.openai.com/v1"],
  [{ api: "anthropic" }, "anthropic", "anthropic", "https://api.anthropic.com/v1"],
  [{ provider: "anthropic" }, "anthropic", "anthropic", "https://api.anthropic.com/v1"],
  [{ provider: "groq" }, "groq", "openai", "https://api.groq.com/openai/v1"],
  [{ provider: "anthropic", url: "https://llm.example/v1" }, "anthropic", "openai", "https://llm.example/v1"],
  [{ url: "https://work.openai.azure.com/openai/v1/" }, "azure", "openai", "https://work.openai.azure.com/openai/v1"],
  [{ url: "https://api.deepseek.com" }, "deepseek", "openai", "https://api.deepseek.com/v1"],
  [{ url: "https://api.x.ai.example/v1" }, undefined, "openai", "https://api.x.ai.example/v1"],
])("the endpoint %j is %s's, and speaks %s at %s", (endpoint, provider, api, url) => {
  expect(findModel("e/m", { endpoints: { e: endpoint } })).toMatchObject({ provider, api, url });
});

test("OpenRouter gets its reasoning_details back unchanged, and cache markers for Claude", async () => {
  const details = [{ type: "reasoning.encrypted", data: "sealed", id: "r1", format: "anthropic-claude-v1", index: 0 }];
  const lacksThem = (body) => turnsIn(body).length > 0 && !turnsIn(body)[0].reasoning_details;
  const first = { delta: { reasoning_details: details }, ...LIST };
  const body = await steered("openrouter", lacksThem, first, { model: "anthropic/claude-sonnet-4.6" });
  expect(turnsIn(body)[0].reasoning_details).toEqual(details);
  expect(JSON.stringify([body.messages[0], body.messages.at(-1)]).match(/cache_control/g)).toHaveLength(2);
});

const lacksSignature = (body) => turnsIn(body).some(({ tool_calls: calls }) => !calls[0].extra_content);

test.each(["gemini", undefined])(
  "Gemini gets a call's thought signature back, with the provider %s",
  async (provider) => {
    const extra_content = { google: { thought_signature: "signed" } };
    const script = inTurns({ calls: [{ ...call("list"), extra_content }] }, "Done.");
    const board = await withProvider(provider, refusing(lacksSignature, script));
    expect((await board.runCard()).status).toBe("done");
    expect(turnsIn(board.model.requests[1].body)[0].tool_calls[0].extra_content).toEqual(extra_content);
  },
);

test("Gemini takes over from a model that signs nothing", async () => {
  expect((await fallenBackTo("google", lacksSignature)).status).toBe("done");
});

const hasReasoningContent = (body) => JSON.stringify(body).includes("reasoning_content");

test.each(["groq", "cerebras"])("%s is sent no reasoning_content", async (provider) => {
  const body = await steered(provider, hasReasoningContent, { delta: { reasoning: "Hm." }, ...LIST });
  expect(turnsIn(body)[0].reasoning).toBe("Hm.");
});

test.each(["deepseek", "kimi"])("%s gets reasoning_content on every turn that called tools", async (provider) => {
  const lacksIt = (body) => turnsIn(body).some((turn) => turn.tool_calls && !turn.reasoning_content);
  const body = await steered(provider, lacksIt, { thought: "Hm.", ...LIST }, { model: "deepseek-v4-pro" });
  expect(turnsIn(body)[0].reasoning_content).toBe("Hm.");
  expect((await fallenBackTo(provider, lacksIt)).status).toBe("done");
});

const breaksMistral = ({ messages }) =>
  messages.some(
    ({ role, tool_call_id: id = "123456789" }, index) =>
      (role === "user" && ["tool", "user"].includes(messages[index - 1].role)) || !/^[a-z\d]{9}$/i.test(id),
  );

test.each([
  ["mistral", "m"],
  [undefined, "mistralai/Devstral-Small"],
])("Mistral, as %s/%s, gets no user's message straight after a tool's result", async (provider, model) => {
  const { messages } = await steered(provider, breaksMistral, LIST, { model });
  expect(messages.map(({ role }) => role).slice(2, 6)).toEqual(["assistant", "tool", "assistant", "user"]);
  expect(messages[3].tool_call_id).toBe(messages[2].tool_calls[0].id);
});

test.each([
  ["azure", "max_completion_tokens"],
  ["openai", "max_completion_tokens"],
  [undefined, "max_tokens"],
])("the provider %s is told its limit on output as %s", async (provider, field) => {
  const board = await withProvider(provider, () => "Done.", { endpoint: { models: { m: { maxOutput: 100 } } } });
  await board.runCard();
  expect(Object.entries(board.model.requests[0].body).filter(([name]) => name.startsWith("max_"))).toEqual([
    [field, 100],
  ]);
});

test("the Responses API is told to store nothing, wherever it is", async () => {
  const board = await overApi("openai-responses", ({ body }) =>
    body.store === false ? { text: "Done." } : refusal(""),
  );
  expect((await board.runCard()).status).toBe("done");
});

const breaksGrammar = ({ tools }) => /"pattern":"|"maxLength":\d{4}/.test(JSON.stringify(tools));

test("no built-in tool has a schema that breaks llama.cpp's grammar, whoever is asked", async () => {
  const board = await withProvider(
    undefined,
    refusing(breaksGrammar, () => "Done."),
    {
      profile: { tools: ["read", "write", "shell", "delegate"] },
    },
  );
  const { cards } = await board.run({ topology: "hybrid", cards: [{ prompt: "Do it." }] });
  expect(cards[0].status).toBe("done");
  const search = board.model.requests[0].body.tools.find((tool) => tool.function.name === "search");
  expect(search.function.parameters.properties).toHaveProperty("pattern");
});

test("an agent program's requests are fitted to the provider too", async () => {
  const pattern = { type: "string", pattern: "^[\\w-]+$", maxLength: 5000 };
  const body = {
    messages: [
      { role: "user", content: "Hi." },
      { role: "assistant", content: "Hm.", reasoning_content: "Hm." },
    ],
    tools: [{ type: "function", function: { name: "grep", parameters: { type: "object", properties: { pattern } } } }],
  };
  const sentTo = async (provider) => {
    const model = await modelThat(() => "Done.");
    const work = async ({ env }) => {
      const headers = { authorization: `Bearer ${env.OPENAI_API_KEY}` };
      await (
        await fetch(`${env.OPENAI_BASE_URL}/chat/completions`, { method: "POST", headers, body: JSON.stringify(body) })
      ).text();
    };
    const endpoints = { e: { url: model.url, provider } };
    await (await withProgram(work, { endpoints, profile: { model: "e/m", attempts: 1 } })).runCard();
    return model.requests[0].body;
  };
  expect((await sentTo("llama.cpp")).tools[0].function.parameters.properties).toEqual({ pattern: { type: "string" } });
  expect(hasReasoningContent(await sentTo("groq"))).toBe(false);
});

test("Anthropic gets a signed thought back only while all that came before it is unchanged", async () => {
  const plain = (messages) => JSON.stringify(messages, (key, value) => (key === "cache_control" ? undefined : value));
  let [answers, kept] = [0, 0];
  const script = ({ body: { messages } }) => {
    for (const [index, { content }] of messages.entries()) {
      if (content[0].type !== "thinking") continue;
      kept++;
      if (content[0].signature !== String(plain(messages.slice(0, index)).length)) return refusal("Invalid signature");
    }
    const signature = String(plain(messages).length);
    return ++answers < 12 ? { signature, call: { name: "read", input: { path: "page" } } } : { text: "Done." };
  };
  const board = await overApi("anthropic", script, { endpoint: { models: { m: { context: 8000 } } } });
  writeFileSync(join(board.dir, "page"), "some words here\n".repeat(250));
  const card = await board.runCard();
  expect(card).toMatchObject({ status: "done", error: null });
  expect(JSON.stringify(await board.transcript(card))).toContain("was shortened");
  expect(kept).toBeGreaterThan(0);
});

test("thinking that params allow is given room beside the answer", async () => {
  const params = { thinking: { type: "enabled", budget_tokens: 30_000 } };
  const board = await overApi("anthropic", () => ({ text: "Done." }), { endpoint: { models: { m: { params } } } });
  await board.runCard();
  const { max_tokens, thinking } = board.provider.requests[0].body;
  expect(thinking.budget_tokens).toBeLessThan(max_tokens);
});

test("a model that takes less output than Muster asks for by default is asked for less", async () => {
  const tooLarge = refusal("Invalid max_tokens value, the valid range of max_tokens is [1, 4096]");
  const script = inTurns(LIST, complete("Done."));
  const board = await withProvider("deepseek", (request) =>
    request.body.max_tokens > 4096 ? tooLarge : script(request),
  );
  expect((await board.runCard()).status).toBe("done");
  expect(board.model.requests.map(({ body }) => body.max_tokens)).toEqual([16_384, 8192, 4096, 4096]);
});

test("OpenAI's reasoning models get max_completion_tokens behind a gateway that names no provider", async () => {
  const script = ({ body }) => ("max_tokens" in body ? refusal("Unsupported parameter: 'max_tokens'.") : "Done.");
  const board = await withProvider(undefined, script, { profile: { model: "local/gpt-5-mini" } });
  expect((await board.runCard()).status).toBe("done");
});
