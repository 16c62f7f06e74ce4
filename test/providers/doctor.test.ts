import { readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { loadConfig } from "../../lib/config/load";
import { modelThat, serveHere } from "../support/agents";
import { complete } from "../support/model-server";
import { newUser } from "../support/server";
import { asOllama, CONTEXT_ROUTES } from "./support";

const READY = () => complete("ready");

async function problemsWith(script, prepare, profile = {}) {
  const model = await modelThat(script);
  model.listed = ["m"];
  prepare?.(model);
  const board = await serveHere({
    endpoints: { e: { url: model.url } },
    profiles: { p: { model: "e/m", ...profile } },
  });
  return (await board.api.testProfile({ name: "p" })).findings.flatMap(({ ok, text }) => (ok ? [] : text));
}

const serving = (provider, context) => (model) => (model.routes = CONTEXT_ROUTES[provider](context));

test.each([
  ["a context that is too small", READY, serving("llama.cpp", 2048), {}, /2,048 tokens, from the server.*--ctx-size/],
  [
    "a prompt that fills the context",
    READY,
    serving("vllm", 8192),
    { prompt: "Be good. ".repeat(3000) },
    /needs at least/,
  ],
  [
    "Ollama's default, for a program",
    READY,
    asOllama,
    { agent: "opencode", acp: ["sh"] },
    /4,096.*OLLAMA_CONTEXT_LENGTH/,
  ],
  ["a model with no tools", READY, (model) => asOllama(model, { tools: false }), {}, /cannot call tools/],
  ["a call as text", () => '<tool_call>{"name": "complete"}', serving("llama.cpp", 8192), {}, /as text.*--jinja/],
  ["words in place of a call", () => "Ready!", undefined, {}, /only said: "Ready!"/],
  ["a filter", () => ({ finish: "content_filter" }), undefined, {}, /content_filter/],
  ["an account with no credit", () => ({ status: 402 }), undefined, {}, /402/],
])("doctor catches %s", async (_, script, prepare, profile, problem) => {
  expect(await problemsWith(script, prepare, profile)).toEqual([expect.stringMatching(problem)]);
});

test("doctor passes Ollama at its default, which the built-in agent asks for more", async () => {
  expect(await problemsWith(READY, asOllama, { tools: ["read", "write", "shell", "delegate"] })).toEqual([]);
});

test("OpenRouter lists its models for any key, so the key is tried elsewhere", async () => {
  const model = await modelThat(READY);
  model.routes["/v1/key"] = { status: 401 };
  const board = await serveHere(
    { endpoints: { e: { url: model.url, provider: "openrouter", keyEnv: "KEY" } } },
    { KEY: "dummy" },
  );
  expect((await board.api.testEndpoint({ name: "e" })).findings).toEqual([
    { ok: false, text: expect.stringContaining("refuses the key") },
  ]);
});

test("init finds the servers that are running, each with a model that it has", async () => {
  const [ollama, llamaCpp] = [await modelThat(() => "Hello."), await modelThat(READY)];
  asOllama(ollama, { tools: false });
  ollama.listed.unshift("nomic-embed-text:latest");
  llamaCpp.routes = CONTEXT_ROUTES["llama.cpp"](8192);
  const user = newUser({}, { OLLAMA_HOST: `0.0.0.0:${ollama.port}`, LLAMA_ARG_PORT: String(llamaCpp.port) });
  rmSync(user.home.config);
  await user.muster(["init", "--use", "local", "ollama"]).ended;

  expect(readFileSync(user.home.config, "utf8")).toContain(`llama.cpp at 127.0.0.1:${llamaCpp.port}, with large.`);
  expect(loadConfig(user.home.config).config).toMatchObject({
    endpoints: { local: { url: llamaCpp.url, requests: 1 }, ollama: { url: ollama.url } },
    profiles: { local: { model: "local/large" }, ollama: { model: "ollama/m:latest", tools: [] } },
  });
  expect([...ollama.requests, ...llamaCpp.requests]).toEqual([]);
  expect((await user.muster(["doctor"]).ended).stdout).toContain("All is well.");
});
