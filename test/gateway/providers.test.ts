import { LLMock } from "@copilotkit/aimock";
import { expect, onTestFinished, test, vi } from "vitest";
import { modelThat, serveHere } from "../support/agents";
import { call, inTurns } from "../support/model-server";

const APIS = [
  ["openai", "/v1/chat/completions", "authorization"],
  ["openai-responses", "/v1/responses", "authorization"],
  ["anthropic", "/v1/messages", "x-api-key"],
  ["google", "/v1beta/models/m:streamGenerateContent", "x-goog-api-key"],
];

const hasResult = ({ messages }) => messages.some(({ role }) => role === "tool");

/** A mock that speaks every protocol: it writes a file, and once it has seen a tool's result, completes. */
async function anyProvider() {
  const mock = new LLMock({ port: 0, host: "127.0.0.1" });
  const toolCall = (name, input) => ({ toolCalls: [{ name, arguments: JSON.stringify(input) }], usage: USAGE });
  mock.on({ predicate: hasResult }, toolCall("complete", { summary: "written" }));
  mock.on({ predicate: () => true }, toolCall("write", { path: "a.txt", content: "hello" }));
  await mock.start();
  onTestFinished(() => mock.stop());
  return mock;
}

const USAGE = {
  prompt_tokens: 70,
  completion_tokens: 5,
  input_tokens: 70,
  output_tokens: 5,
  promptTokenCount: 70,
  candidatesTokenCount: 5,
};

test.each(APIS)("an agent uses tools, hands off and is metered over %s", async (api, path, keyHeader) => {
  const mock = await anyProvider();
  const config = {
    endpoints: { e: { api, url: mock.url, keyEnv: "KEY" } },
    profiles: { agent: { model: "e/m", tools: ["write"] } },
  };
  const card = await (await serveHere(config, { KEY: "dummy-key" })).runCard();
  expect(card).toMatchObject({ handoff: { summary: "written" }, usage: { inputTokens: 140, outputTokens: 10 } });
  expect(mock.getRequests().map((request) => request.path.split("?")[0])).toEqual([path, path]);
  expect(mock.getRequests()[0].headers).toHaveProperty(keyHeader);
});

test.each(APIS.slice(1))("a conversation moves to %s in the middle", async (api) => {
  const mock = await anyProvider();
  const first = await modelThat(inTurns({ thought: "Private.", calls: [call("list")] }, { status: 402 }));
  const endpoints = { first: { url: first.url }, second: { api, url: mock.url } };
  const board = await serveHere({ endpoints, profiles: { agent: { model: "first/m", fallback: "second/m" } } });
  expect(await board.runCard()).toMatchObject({
    model: "second/m",
    fallback: true,
    attempts: 1,
    handoff: { summary: "written" },
  });
  expect(mock.getRequests()).toHaveLength(1);
  expect(JSON.stringify(mock.getRequests())).not.toContain("Private.");
});

test("Anthropic gets cache markers, and no key that the config did not name", async () => {
  vi.stubEnv("ANTHROPIC_API_KEY", "not-for-this-endpoint");
  onTestFinished(() => vi.unstubAllEnvs());
  const model = await modelThat(() => ({ status: 400 }));
  const endpoints = { e: { api: "anthropic", url: model.url } };
  await (await serveHere({ endpoints, profiles: { agent: { model: "e/m", attempts: 1 } } })).runCard();
  const [{ body, headers }] = model.requests;
  expect([body.system[0], body.messages[0].content[0]]).toMatchObject(
    Array(2).fill({ cache_control: { type: "ephemeral" } }),
  );
  expect(JSON.stringify(headers)).not.toContain("not-for-this-endpoint");
});
