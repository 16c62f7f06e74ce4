import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { kindOfImport } from "../../lib/board/import-kind";
import { parseConfig } from "../../lib/config/load";
import { planImport } from "../../lib/features/import-profiles";
import { HERMES, SUBAGENT } from "../support/profile-files";
import { tempDir } from "../support/temp";

function imported(texts, { config = "", dir, ...choices } = {}) {
  const files = [texts].flat().map((text, index) => ({ name: `file-${index}`, text, dir }));
  const result = planImport(files, { text: config, path: "config.yaml" }, choices);
  const said = result.notes.map(({ about, text }) => `${about}: ${text}`).join("\n");
  return { ...result, ...parseConfig(result.text, "config.yaml"), said };
}

const LOCAL = "endpoints:\n  local: { url: http://127.0.0.1:9/v1 }\n";

test("a Hermes config gives endpoints, both layouts of profiles, and the delegation policy", () => {
  const { config, warnings, said, variables } = imported(HERMES);
  expect(warnings).toEqual([]);
  expect(config.endpoints).toEqual({
    openrouter: { api: "openai", url: "https://openrouter.ai/api/v1", keyEnv: "OPENROUTER_API_KEY" },
    anthropic: { api: "anthropic", keyEnv: "ANTHROPIC_API_KEY" },
    local: { api: "openai", url: "http://127.0.0.1:9/v1", keyEnv: "LOCAL_API_KEY" },
  });
  expect(config.defaults).toEqual({ fallback: ["anthropic/claude-haiku-4-5", "local/qwen"] });
  expect(config.delegation).toEqual({
    model: "openrouter/small",
    fallback: [],
    sequential: true,
    maxDepth: 1,
    maxBatch: 4,
  });
  expect(config.profiles).toMatchObject({
    hermes: { model: "openrouter/anthropic/claude-sonnet-4.6", tools: ["read", "write", "shell", "delegate"] },
    thinker: { description: "Thinks.", tools: [], constraints: "Use no tool.", proxy: "http://proxy.example:3128" },
    explorer: {
      model: "openrouter/small",
      tools: ["read", "write", "shell"],
      maxTurns: 30,
      timeout: 600,
      prompt: "Explore.",
    },
    fixer: { model: "openrouter/large", tools: ["read", "write", "shell"], maxTurns: 60 },
  });
  for (const part of ['signs in to "nous"', "no tools for web", "display: Left out", "Set OPENROUTER_API_KEY"])
    expect(said).toContain(part);
  expect(variables.map(({ name }) => name)).toEqual(["ANTHROPIC_API_KEY", "LOCAL_API_KEY", "OPENROUTER_API_KEY"]);
});

test.each([
  ["null", undefined],
  ['""', undefined],
  ["[]", []],
  ["{ provider: deepseek, model: chat }", ["deepseek/chat"]],
  ["[{ provider: deepseek }, { provider: xai, model: grok }]", ["xai/grok"]],
  ["[{ model: orphan }]", undefined],
  ["nonsense", undefined],
])("the children's chain %s", (written, chain) => {
  const { config } = imported(`model: m\ndelegation:\n  fallback_providers: ${written}\n`);
  expect(config.delegation?.fallback).toEqual(chain);
});

test("a custom provider keeps its variable and protocol, and another host never gets a provider's key", () => {
  const { config } = imported(`model: { default: m, provider: "custom:Desk" }
custom_providers:
  - { name: desk, base_url: "http://desk.example/v1", api_key: "\${DESK_KEY}", api_mode: anthropic_messages }
fallback_model: { provider: openrouter, model: m, base_url: "https://relay.example/v1" }`);
  expect(config.endpoints.desk).toEqual({ api: "anthropic", url: "http://desk.example/v1", keyEnv: "DESK_KEY" });
  expect(config.endpoints.openrouter.keyEnv).toBe("RELAY_EXAMPLE_API_KEY");
});

test("a prompt file is found beside the Hermes config, or reported", () => {
  const dir = tempDir();
  writeFileSync(join(dir, "a.md"), "Be brief.");
  const text = "model: m\nagent_profiles:\n  a: { system_prompt_file: a.md }\n  b: { system_prompt_file: b.md }";
  const first = imported(text, { dir });
  expect(first.config.profiles.a.prompt).toBe("Be brief.");
  expect(first.said).toContain("agent_profiles.b.system_prompt_file: Left out");
  expect(imported(text, { dir, config: first.text }).clashes).toEqual([]);
});

test("a subagent that is not YAML becomes a profile of Claude Code", () => {
  const { config, said } = imported(SUBAGENT);
  expect(config.profiles.reviewer).toEqual({
    description: 'Use it for reviews. Examples: see issue #4.\nContext: a change is ready\nuser: "Review this"',
    agent: "claude",
    model: "opus",
    permissions: "ask",
    prompt: "You review. レビュー 🔍\n\nshape: {a: 1}",
  });
  for (const part of ["hooks.PreToolUse: Left out", "color: Left out", "keeps all its own tools"])
    expect(said).toContain(part);
});

test("on a model of the owner's, a subagent gets no more tools than it had", () => {
  const { config, said } = imported(SUBAGENT, { config: LOCAL, model: "local/qwen" });
  expect(config.profiles.reviewer).toMatchObject({ model: "local/qwen", tools: ["read"] });
  expect(said).toContain("has no Bash(git diff:*), WebFetch");
  expect(() => imported(SUBAGENT, { model: "nowhere/qwen" })).toThrow('No endpoint "nowhere"');
});

test("commands are listed, and copied only with consent", () => {
  const refused = imported([HERMES, SUBAGENT]);
  expect(refused.commands.map(({ command }) => command)).toEqual([
    "notes-server --stdio",
    "connect to https://docs.example/mcp with $DOCS_API_KEY",
    "pilot --acp",
    "browser-server",
    "$CLAUDE_PROJECT_DIR/lint.sh",
  ]);
  expect(refused.text).not.toMatch(/-server|pilot|\.sh|mcpServers/);
  const { config, warnings } = imported([HERMES, SUBAGENT], { allowCommands: true });
  expect(warnings).toEqual([]);
  expect(config.mcpServers).toEqual({
    notes: { command: ["notes-server", "--stdio"], env: ["NOTES_TOKEN"] },
    docs: { url: "https://docs.example/mcp", keyEnv: "DOCS_API_KEY" },
    browser: { command: ["browser-server"], env: ["BROWSER_TOKEN"] },
  });
  expect(config.profiles).toMatchObject({
    pilot: { acp: ["pilot", "--acp"] },
    reviewer: { check: "./lint.sh", tools: ["browser"] },
  });
});

test.each([
  HERMES,
  SUBAGENT,
  "---\nname: a\ndescription: b: c\napi_key: SECRET\n---\nUse sk-SECRET0123456789abc.",
  "model: { default: m, provider: xai, key_env: gsk_SECRET0123456789abcdef }",
  "model: { default: m, base_url: https://host.example/SECRET0123456789abcdefgh/v1 }",
  "model: m\nmcp_servers: { a: { command: a, args: ['postgres://me:SECRET@db/x'] }, b: { command: TOKEN=SECRET b } }",
  "model: m\nmcp_servers: { a: { command: a, args: [--header, 'Authorization: Bearer SECRET'] } }",
])("no key is copied or shown (%#)", (text) => {
  expect(JSON.stringify(imported(text, { allowCommands: true }))).not.toContain("SECRET");
});

test("a name that is there is kept unless it is to be replaced, and comments stay", () => {
  const config = `# Mine.\n${LOCAL.replace(":9", ":8")}profiles:\n  # Old.\n  fixer: { command: make, proxy: "http://me:PASSWORD@p.example" }\n`;
  const kept = imported(HERMES, { config });
  expect(kept.clashes).toEqual(["profiles.fixer"]);
  expect(kept.config.profiles.fixer.command).toBe("make");
  expect(kept.config.defaults.fallback).toContain("local-2/qwen");
  expect(kept.diff).not.toMatch(/^-/m);
  const replaced = imported(HERMES, { config, replace: true });
  expect(replaced.config.profiles.fixer).not.toHaveProperty("command");
  expect(replaced.text.match(/#.*/g)).toEqual(["# Mine.", "# Old."]);
  expect(replaced.diff).toMatch(/^- {2}fixer/m);
  expect(replaced.diff).not.toContain("PASSWORD");
});

test("importing again changes nothing, and a second profile of one name is reported", () => {
  const choices = { allowCommands: true };
  const first = imported([HERMES, SUBAGENT, SUBAGENT, "# Read me"], choices);
  expect(first.said).toMatch(/reviewer: Left out, because this import has an earlier.*is neither/s);
  expect(imported([HERMES, SUBAGENT], { ...choices, config: first.text })).toMatchObject({ diff: "", clashes: [] });
});

test.each([HERMES, SUBAGENT])("a byte-order mark, CRLF and keys in another case change nothing (%#)", (text) => {
  const saved = `\ufeff${text.replace(/^(model|name|tools|delegation):/gm, (key) => key.toUpperCase()).replaceAll("\n", "\r\n")}`;
  expect(imported(saved).text).toBe(imported(text).text);
});

test.each([
  [HERMES, true],
  [SUBAGENT, true],
  ['---\ndescription: "Task list"\n---\n- [ ] T001 Begin', false],
  ["delegation: { sequential: true }\ncards: []", false],
  ["# Jobs\nModel: large\n- [ ] Train it", false],
  ['{\n  "master": {\n    "tasks": []\n  }\n}', false],
  ["title,model\nA,b", false],
  ["delegation: { maxDepth: 1 }\nprofiles: {}", false],
  ['title,notes\nTrain,"Slowly.\nModel: large"', false],
])("profiles are told from plans (%#)", (text, holds) => {
  expect(kindOfImport(text)).toBe(holds ? "profiles" : "tasks");
});
