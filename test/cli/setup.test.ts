import { once } from "node:events";
import { chmodSync, existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { loadConfig } from "../../lib/config/load";
import { findModel } from "../../lib/config/models";
import { priceOf } from "../../lib/gateway/cost";
import { providerThat } from "../support/acp-provider";
import { modelThat } from "../support/agents";
import { newUser } from "../support/server";

/** Someone with no Muster home, whose PATH has only these programs. */
function newcomer(programs = [], env = {}) {
  const user = newUser({}, env);
  rmSync(user.home.root, { recursive: true });
  for (const name of programs) chmodSync(join(user.dir, user.write(`bin/${name}`, "#!/bin/sh\n: > ran")), 0o755);
  user.env.PATH = join(user.dir, "bin");
  return user;
}

const configOf = (user) => readFileSync(user.home.config, "utf8");

/** An endpoint on loopback that answers every request alike. */
async function endpointThat(status, body) {
  const server = createServer((_, response) => response.writeHead(status).end(JSON.stringify(body)));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}/v1`, close };
}

/** An endpoint that has these models, which call a tool when they are asked to. */
async function listing(...models) {
  const provider = await providerThat(() => ({ call: { name: "complete", input: { summary: "ready" } } }));
  return Object.assign(provider, { listing: { data: models.map((id) => ({ id })) } });
}

test("init offers what it can see, uses none of it, and keeps no key", async () => {
  const user = newcomer(["gemini", "claude"], { OPENAI_API_KEY: "dummy-key" });
  const { code, stdout } = await user.muster(["init"]).ended;
  const [offered, absent] = stdout.split("no sign").map((part) => part.match(/(?<=^ {2})\w+/gm));
  expect([code, offered]).toEqual([0, ["claude", "openai", "local"]]);
  expect(absent).toEqual(["codex", "gemini", "opencode", "anthropic", "google", "openrouter"]);
  expect(stdout).toContain("It needs an adapter: npm install -g");
  expect(loadConfig(user.home.config).config).toEqual({});
  expect(stdout + configOf(user)).not.toContain("dummy-key");
  expect(statSync(user.home.config).mode & 0o777).toBe(0o600);
  expect(existsSync(join(user.dir, "ran"))).toBe(false);
});

test("every offer makes a sound config once it is uncommented", async () => {
  const keys = ["ANTHROPIC", "OPENAI", "GEMINI", "OPENROUTER"].map((name) => [`${name}_API_KEY`, "dummy"]);
  const user = newcomer(["claude", "codex", "gemini", "opencode"], Object.fromEntries(keys));
  await user.muster(["init"]).ended;
  writeFileSync(user.home.config, configOf(user).replace(/^( *)# (?!yaml-language-server)/gm, "$1"));
  const { config, warnings } = loadConfig(user.home.config);
  expect([Object.keys(config.profiles).length, warnings]).toEqual([9, []]);
  expect(config.endpoints.google.keyEnv).toBe("GEMINI_API_KEY");
  expect(config.profiles.gemini.env).toEqual(["GEMINI_API_KEY"]);
  for (const name of ["anthropic", "openai", "google", "openrouter"]) {
    expect(priceOf(findModel(config.profiles[name].model, config))).toMatchObject({ source: "catalogue" });
  }
});

test("init turns on only what is chosen, and never replaces a config", async () => {
  const user = newcomer(["gemini", "opencode"], { GOOGLE_CLOUD_PROJECT: "mine" });
  await user.muster(["init", "--use", "Gemini,local"]).ended;
  expect(Object.keys(loadConfig(user.home.config).config.profiles)).toEqual(["gemini", "local"]);

  const before = configOf(user);
  expect(await user.muster(["init"]).ended).toMatchObject({ code: 2, stderr: expect.stringContaining("--use") });
  expect((await user.muster(["init", "--print", "--use", "opencode"]).ended).stdout).toContain("\n  opencode:\n");
  expect(configOf(user)).toBe(before);
});

test("--use fills a config that was left empty, and adds to one that has been edited", async () => {
  const user = newcomer(["claude", "opencode"], { OPENAI_API_KEY: "dummy-key" });
  const init = (...args) => user.muster(["init", ...args]).ended;
  expect((await init()).stdout).toContain("muster init --use NAME");
  expect((await init("--use", "claude")).code).toBe(0);
  expect(configOf(user)).toBe((await init("--print", "--use", "claude")).stdout);

  writeFileSync(user.home.config, `${configOf(user)}# Mine.\nlimits: { workers: 3 }\n`);
  expect((await init("--use", "openai", "opencode")).code).toBe(0);
  const { profiles, endpoints, limits } = loadConfig(user.home.config).config;
  expect(Object.keys(profiles).sort()).toEqual(["claude", "openai", "opencode"]);
  expect([Object.keys(endpoints), limits.workers]).toEqual([["openai"], 3]);
  expect(configOf(user)).toContain("# Mine.");
  expect(await init("--use", "openai")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/^Nothing was changed/),
  });

  writeFileSync(user.home.config, "profles: {}\n");
  expect(await init("--use", "claude")).toMatchObject({ code: 2, stderr: expect.stringContaining("config.yaml:1") });
  expect(configOf(user)).toBe("profles: {}\n");
});

test.each([
  ["codex", "Install it first: npm install -g"],
  ["antropic", "Set ANTHROPIC_API_KEY first."],
  ["locl", 'Did you mean "local"?'],
])("init --use %s writes nothing, and says: %s", async (choice, advice) => {
  const user = newcomer();
  const ended = await user.muster(["init", "--use", choice]).ended;
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
  expect(existsSync(user.home.config)).toBe(false);
});

test("a newcomer gets from no config to a first agent card", async () => {
  const user = newcomer(["git"]);
  expect((await user.muster(["doctor"]).ended).stdout).toContain("`muster init` writes a config");
  await user.muster(["init", "--use", "local"]).ended;
  const model = await modelThat(() => "Hello.");
  writeFileSync(user.home.config, configOf(user).replace(/http:\S+/, model.url));
  const { code, stdout } = await user.run({ profile: "local", cards: [{ prompt: "Greet me." }] }, "--json").ended;
  expect([code, JSON.parse(stdout).cards[0].handoff.summary]).toEqual([0, "Hello."]);
});

test("doctor passes a sound set-up, asking each model for one tool call", async () => {
  const [local, claude] = [await listing("qwen:latest", "small"), await listing("sonnet-20250929")];
  const google = Object.assign(await listing(), { listing: { models: [{ name: "models/flash" }] } });
  const config = {
    endpoints: {
      local: { url: local.url },
      claude: { api: "anthropic", url: claude.url, keyEnv: "KEY" },
      google: { api: "google", url: google.url, keyEnv: "KEY" },
    },
    mcpServers: { sums: { command: [process.execPath, join(import.meta.dirname, "../support/mcp-server.js")] } },
    profiles: {
      writer: { model: "local/qwen", fallback: ["claude/sonnet", "google/flash"], tools: ["read", "sums"] },
      reader: { model: "local/small" },
      linter: { command: "CI=1 touch ran" },
    },
  };
  const user = newUser(config, { KEY: "dummy-key" });
  const { code, stdout } = await user.muster(["doctor"]).ended;
  expect(stdout).toMatch(/"sums" has 4 tools[\s\S]*touch is installed[\s\S]*All is well\.\n$/);
  expect(code).toBe(0);
  expect(local.requests).toMatchObject(Array(2).fill({ url: "/v1/chat/completions" }));
  expect(stdout.match(/made a tool call/g)).toHaveLength(4);
  expect(JSON.stringify(local.requests)).not.toContain("dummy-key");
  expect(claude.requests).toMatchObject([{ headers: { "x-api-key": "dummy-key" } }]);
  expect(google.requests).toMatchObject([{ headers: { "x-goog-api-key": "dummy-key" } }]);
  expect(existsSync(join(user.dir, "ran"))).toBe(false);
});

test("doctor names each profile's problem with its fix, and shows no key", async () => {
  const [up, down] = [await listing("qwen"), await endpointThat(200, {})];
  const endpoints = {
    up: { url: up.url },
    down: { url: down.url },
    keyless: { url: up.url, keyEnv: "UNSET" },
    locked: { url: (await endpointThat(401, { error: { message: "Bad key dummy-key" } })).url, keyEnv: "KEY" },
    website: { url: (await endpointThat(200, "Welcome")).url },
  };
  await down.close();
  const cases = [
    [{ model: "up/qwn" }, 'Did you mean "qwen"?'],
    [{ model: "up/qwen", fallback: "down/qwen" }, 'Start it, or correct its "url".'],
    [{ model: "keyless/qwen" }, "needs the variable UNSET"],
    [{ model: "locked/qwen" }, "Put a valid one in KEY."],
    [{ model: "website/qwen" }, "not with a list of models"],
    [{ model: "up/qwen", budget: { usd: 1 } }, "has no price"],
    [{ model: "up/qwen", tools: ["read"] }, "Install git."],
    [{ model: "up/qwen", tools: ["web"] }, 'There is no program "no-such-server"'],
    [{ agent: "codex", sandbox: false }, "Install it: npm install -g"],
    [{ command: "echo", sandbox: true }, "apt-get install bubblewrap"],
    [{ command: "no-such-linter ." }, 'There is no program "no-such-linter"'],
    [{ command: "echo", env: ["UNSET"] }, "UNSET is not set"],
  ];
  const profiles = Object.fromEntries(cases.map(([profile], index) => [`p${index}`, profile]));
  const mcpServers = { web: { command: ["no-such-server"] } };
  const user = newUser({ endpoints, mcpServers, defaults: { tools: [] }, profiles }, { KEY: "dummy-key" });
  const { code, stdout } = await user.muster(["doctor", "--json"], { env: { PATH: user.dir } }).ended;

  const report = JSON.parse(stdout);
  const problems = report.profiles.map(({ name, findings }) => [name, findings.filter(({ ok }) => !ok)]);
  expect(Object.fromEntries(problems)).toEqual(
    Object.fromEntries(
      cases.map(([, fix], index) => [`p${index}`, [{ ok: false, text: expect.stringContaining(fix) }]]),
    ),
  );
  expect([code, report.ok]).toEqual([1, false]);
  expect(stdout).not.toContain("dummy-key");
});

test("doctor gives a faulty config's faults by line", async () => {
  const user = newUser();
  writeFileSync(user.home.config, "limits:\n  workers: none\nprofles: {}\n");
  const { code, stdout } = await user.muster(["doctor"]).ended;
  expect(stdout).toMatch(/config\.yaml:2 .*\n.*config\.yaml:3 .*Did you mean "profiles"\?\n\n2 problems\./);
  expect(code).toBe(1);
});

test("doctor says when git is missing, or too old for worktrees", async () => {
  const user = newcomer();
  expect((await user.muster(["doctor"]).ended).stdout).toContain("there is none on PATH");
  chmodSync(join(user.dir, user.write("bin/git", "#!/bin/sh\necho git version 2.9.5")), 0o755);
  expect(await user.muster(["doctor"]).ended).toMatchObject({
    code: 1,
    stdout: expect.stringContaining("this is 2.9"),
  });
});
