import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../lib/config/load";
import { policyOf } from "../../lib/config/policy";
import { cards, openBoard } from "../support/board";
import { tempDir } from "../support/temp";

const ENDPOINTS = `endpoints:
  a: { url: "http://127.0.0.1:1/v1" }
  claude: { api: anthropic, keyEnv: KEY }
`;

function load(text, files = {}) {
  const dir = tempDir();
  for (const [name, content] of Object.entries({ "config.yaml": ENDPOINTS + text, ...files }))
    writeFileSync(join(dir, name), content);
  const { config, warnings } = loadConfig(join(dir, "config.yaml"));
  return { warnings, profile: policyOf(config).profiles[0] };
}

test.each([
  ["", ["a/default"], 0],
  ["fallback: null", ["a/default"], 0],
  ["fallback: [a/x, a/y]", ["a/x", "a/y"], 0],
  ["fallback: a/x", ["a/x"], 0],
  ["fallback: []", [], 0],
  ["fallback: 7", ["a/default"], 1],
  ['fallback: ""', ["a/default"], 1],
  ["fallback: { model: x }", ["a/default"], 1],
  ["fallback: [nowhere/x, bare]", ["a/default"], 1],
  ["fallback: [nowhere/x, a/y, null]", ["a/y"], 2],
])("the chain of a profile with `%s`", (line, chain, warned) => {
  const { profile, warnings } = load(
    `defaults: { model: a/m, fallback: [a/default] }\nprofiles:\n  p:\n    maxTurns: 5\n    ${line}\n`,
  );
  expect(profile.fallback).toEqual(chain);
  expect(warnings).toEqual(Array(warned).fill(expect.stringMatching(/config\.yaml:8 {2}profiles\.p\.fallback /)));
});

test("each setting comes from the nearest level that has it, and says which", () => {
  const { profile } = load(
    'defaults: { model: a/m, tools: [shell], timeout: 5m }\nprofiles: { p: { tools: [], max_turns: "20" } }',
  );
  expect(profile).toMatchObject({
    kind: "model",
    tools: [],
    maxTurns: 20,
    timeout: 300,
    sources: { model: "defaults", tools: "profile", maxTurns: "profile", timeout: "defaults", attempts: "built-in" },
  });
});

test("a profile with nothing of its own is the defaults", () => {
  expect(load("defaults: { model: a/m }\nprofiles:\n  plain:\n").profile).toMatchObject({
    name: "plain",
    model: "a/m",
  });
});

test("an agent program inherits no model, fallback or tools", () => {
  const { profile } = load(
    "defaults: { model: a/m, fallback: a/f, tools: [shell], stall: 1m }\nprofiles: { p: { agent: Claude } }",
  );
  expect(profile).toMatchObject({ kind: "acp", model: null, fallback: [], tools: [], permissions: "edits", stall: 60 });
});

test("a prompt file is read, and outranks a prompt in the defaults", () => {
  const text = "defaults: { model: a/m, prompt: Inherited. }\nprofiles: { p: { promptFile: persona.md } }";
  expect(load(text, { "persona.md": "\ufeffYou review.\r\nBe brief.\r\n" }).profile.prompt).toBe(
    "You review.\nBe brief.",
  );
});

test.each([
  ["model: a/m\n    maxTurns: lots", /:7 {2}"maxTurns" must be a whole number/],
  ["model: b/m", /:6 {2}No endpoint "b"/],
  ["model: a/m\n    tools: [shel]", /:7 {2}No tool "shel". Did you mean "shell"\?/],
  ["model: a/m\n    promptFile: gone.md", /:7 {2}Cannot read .*gone\.md/],
  ["description: x", /:5 {2}The profile "p" needs a "model"/],
  ["agent: claude\n    model: a/m", /:7 .*claude speaks "anthropic"/],
  ["agent: claude\n    model: claude/m\n    fallback: a/m", /The endpoint "a" has api "openai"/],
])("the fault in `%s` is named with its line", (lines, message) => {
  expect(() => load(`profiles:\n  p:\n    ${lines}\n`)).toThrow(message);
});

test("a key that has no effect on its kind of profile gets a warning", () => {
  expect(load("profiles: { p: { command: make, maxTurns: 3 } }").warnings).toEqual([
    expect.stringContaining('"maxTurns" has no effect'),
  ]);
});

test.each([
  ["prices", "  z: { keyEnv: KEY, free: true, prices: { m: { input: 1, output: 1 } } }"],
  ["url", 'webhooks: { team: { url: "http://127.0.0.1:1", urlEnv: HOOK } }'],
  ["caFile", "temporal: { address: localhost, tls: false, caFile: ca.pem }"],
  ["delegates", "profiles: { p: { model: a/m, delegates: p } }"],
  ["delegation", "profiles: { p: { agent: codex, delegation: { sequential: true } } }"],
])("a `%s` that another key makes idle gets a warning", (key, line) => {
  expect(load(line).warnings).toEqual([expect.stringContaining(`"${key}" has no effect`)]);
});

test("a key that has no effect on its kind of MCP server gets a warning", () => {
  const servers =
    '{ a: { command: [x], keyEnv: KEY }, b: { url: "http://127.0.0.1:1", env: KEY }, c: { command: [x] } }';
  expect(load(`mcpServers: ${servers}`).warnings).toEqual([
    expect.stringContaining('"keyEnv" has no effect. Use "env"'),
    expect.stringContaining('"env" has no effect. Use "keyEnv"'),
  ]);
});

test.each(["{ team: https://hooks.example/hush }", "https://hooks.example/hush"])(
  "the fault in `webhooks: %s` does not repeat the address",
  (written) => expect(() => load(`webhooks: ${written}`)).toThrow(/must be a set of "\w+: value" lines\.$/),
);

test("under A, B, then A again, each swarm keeps its own policy until a person asks for the new one", async () => {
  const configOf = (prompt) => ({
    endpoints: { a: { url: "http://127.0.0.1:1" } },
    profiles: { p: { model: "a/m", prompt } },
  });
  const plan = { phases: [{ mode: "sequential", cards: cards("c", 3, { profile: "p" }) }] };
  const board = await openBoard();
  const swarms = [];
  for (const prompt of ["A", "Bee", "A"]) {
    await board.configure(configOf(prompt));
    swarms.push(await board.start(plan));
  }
  await board.restart();
  for (const swarm of swarms) await swarm.finish("c1");
  expect(swarms.map((swarm) => swarm.job("c2").run.profile.prompt)).toEqual(["A", "Bee", "A"]);
  expect(await Promise.all(swarms.map(async (swarm) => (await swarm.result()).outdated))).toEqual([false, true, false]);

  await swarms[1].do("adoptConfig");
  await swarms[1].finish("c2");
  expect(swarms[1].job("c3").run.profile.prompt).toBe("A");
});
