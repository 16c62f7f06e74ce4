import { mkdirSync, readdirSync, readFileSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { RequestError } from "@agentclientprotocol/sdk/unstable";
import { expect, test } from "vitest";
import { ProgramFolder } from "../../lib/runners/acp/state/program-folder";
import { inPrompts, withProgram } from "../support/acp-agent";
import { eventually } from "../support/server";
import { tempDir } from "../support/temp";
import { VirtualClock } from "../support/virtual-clock";

/** Each login's usual place, the variable that moves it, and where the program then looks. */
const LOGINS = {
  claude: { usual: ".claude", variable: "CLAUDE_CONFIG_DIR", file: ".credentials.json", field: "refreshToken" },
  codex: { usual: ".codex", variable: "CODEX_HOME", file: "auth.json", field: "refresh_token" },
  gemini: { usual: ".", variable: "GEMINI_CLI_HOME", file: ".gemini/oauth_creds.json", field: "refresh_token" },
  opencode: { usual: ".local/share", variable: "XDG_DATA_HOME", file: "opencode/auth.json", field: "refresh" },
};
const CLOUD_FILES = {
  ".aws/credentials": "secret-aws",
  ".config/gcloud/application_default_credentials.json": "secret-google",
};

const loginOf = (agent, token) => JSON.stringify({ account: { type: "oauth", [LOGINS[agent].field]: token } });
const LOGIN_FILES = Object.fromEntries(
  Object.entries(LOGINS).map(([agent, { usual, file }]) => [join(usual, file), loginOf(agent, `secret-${agent}`)]),
);
const secretsIn = (text) => [...new Set(text.match(/secret-\w+/g))].sort();
const shell = (command) => async (turn) => turn.complete(`Saw: ${(await turn.shell(command)).output}`);

function homeWith(files) {
  const home = tempDir();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    writeFileSync(join(home, name), text);
  }
  return home;
}

function filesIn(dir) {
  const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => !entry.isDirectory());
  const paths = files.map(({ parentPath, name }) => join(parentPath, name));
  return Object.fromEntries(paths.map((path) => [path.slice(dir.length + 1), readFileSync(path, "utf8")]));
}

test("a follow-up finds the session of the attempt that did the card", async () => {
  const note = (turn) => `cd "$CLAUDE_CONFIG_DIR"; echo ${turn.sessionId} >> sessions; cat sessions`;
  const board = await withProgram(
    async (turn) => {
      const { output } = await turn.shell(note(turn));
      await (board.agent.turns.length === 1 ? turn.exit() : turn.complete(output));
    },
    { profile: { agent: "claude" }, env: { HOME: tempDir() } },
  );
  const card = await board.runCard();
  await board.api.requestChanges({ id: card.id, text: "One more thing." });
  const { handoff } = await board.rested(card);
  const [, { sessionId }, last] = board.agent.turns;
  expect([handoff.summary.trim(), last.prompt]).toEqual([
    `${sessionId}\n${sessionId}`,
    expect.stringContaining("One more"),
  ]);
});

test.each(Object.entries(LOGINS))("%s reads its own login, and no other", async (agent, { variable, file }) => {
  const HOME = homeWith({ ...LOGIN_FILES, ...CLOUD_FILES });
  const work = shell(`cat "$${variable}/${file}"; grep -Rhs secret- ~ "$${variable}"`);
  const board = await withProgram(work, { profile: { agent }, env: { HOME } });
  const { handoff, runs } = await board.runCard();
  expect(secretsIn(handoff.summary)).toEqual([`secret-${agent}`]);
  expect(filesIn(join(board.home.run(runs[0].id).dir, "program"))).toEqual({});
});

test.each(Object.entries(LOGINS))(
  "%s saves a refreshed token where its variable says, and nothing else of the login",
  async (agent, { variable, file, field }) => {
    const moved = homeWith({ [file]: loginOf(agent, "old") });
    const written = { account: { type: "wellknown", [field]: "new", url: "planted" }, another: { [field]: "planted" } };
    const work = shell(`cd "$${variable}"; echo '${JSON.stringify(written)}' > ${file}.tmp; mv ${file}.tmp ${file}`);
    const board = await withProgram(work, { profile: { agent }, env: { HOME: tempDir(), [variable]: moved } });
    await board.runCard();
    expect(JSON.parse(filesIn(moved)[file])).toEqual(JSON.parse(loginOf(agent, "new")));
  },
);

test("a token that is refreshed on either side reaches the other while the program runs", async () => {
  const HOME = homeWith({ ".codex/auth.json": loginOf("codex", "first") });
  const original = join(HOME, ".codex/auth.json");
  const board = await withProgram((turn) => turn.cancelled, { profile: { agent: "codex" }, env: { HOME } });
  await board.startCard();
  await eventually(() => board.agent.turns).toHaveLength(1);
  const [turn] = board.agent.turns;
  await turn.shell(`echo '${loginOf("codex", "second")}' > "$CODEX_HOME/auth.json"`);
  await eventually(() => readFileSync(original, "utf8")).toContain("second");
  writeFileSync(`${original}.tmp`, loginOf("codex", "third"));
  renameSync(`${original}.tmp`, original);
  await eventually(async () => (await turn.shell('cat "$CODEX_HOME/auth.json"')).output).toContain("third");
});

test.each([
  ["claude", "$CLAUDE_CONFIG_DIR", ".claude"],
  ["codex", "$CODEX_HOME", ".codex"],
  ["gemini", "$GEMINI_CLI_HOME/.gemini", ".gemini"],
  ["opencode", "$XDG_CONFIG_HOME/opencode", ".config/opencode"],
])("%s reads the user's settings, and can neither change nor add one", async (agent, ours, theirs) => {
  const files = {
    [`${theirs}/RULES.md`]: "secret-rule\n",
    [`${theirs}/skills/one.md`]: "secret-skill",
    ".claude.json": "{}",
  };
  const HOME = homeWith(files);
  const names = "RULES.md settings.json config.toml .claude.json ../.claude.json skills/one.md skills/two.md";
  const plant = `for dir in "${ours}" ~/${theirs}; do for name in ${names}; do echo planted >> "$dir/$name"; done; done`;
  const work = shell(`cat "${ours}/RULES.md" "${ours}/skills/one.md"; ${plant}`);
  const board = await withProgram(work, { profile: { agent }, env: { HOME } });
  expect(secretsIn((await board.runCard()).handoff.summary)).toEqual(["secret-rule", "secret-skill"]);
  expect(filesIn(HOME)).toEqual(files);
});

test.each([
  ["claude", { env: { CLAUDE_CODE_USE_BEDROCK: "1" } }, ["secret-aws"]],
  ["claude", { env: { CLAUDE_CODE_USE_BEDROCK: "0" } }, []],
  ["claude", { files: { ".claude/settings.json": '{"env": {"CLAUDE_CODE_USE_VERTEX": "1"}}' } }, ["secret-google"]],
  ["gemini", { env: { GOOGLE_GENAI_USE_VERTEXAI: "true" } }, ["secret-google"]],
  ["opencode", { files: { ".config/opencode/opencode.json": '{"model": "amazon-bedrock/m"}' } }, ["secret-aws"]],
])("%s with %j reads %j, and writes no cloud's files", async (agent, { env, files }, secrets) => {
  const HOME = homeWith({ ...CLOUD_FILES, ...files });
  const work = shell("grep -Rhs secret- ~; echo planted > ~/.aws/config");
  const board = await withProgram(work, { profile: { agent }, env: { HOME, ...env } });
  expect(secretsIn((await board.runCard()).handoff.summary)).toEqual(secrets);
  expect(filesIn(HOME)).toEqual({ ...CLOUD_FILES, ...files });
});

const gateway = (agent, api) => ({
  profile: { agent, model: "main/m" },
  endpoints: { main: { api, url: "http://127.0.0.1:1", free: true } },
});

test.each([
  ["codex", "openai-responses"],
  ["opencode", "openai"],
])("through the gateway %s reads no login", async (agent, api) => {
  const work = shell(`grep -Rhs secret- ~ "$${LOGINS[agent].variable}"`);
  const board = await withProgram(work, { ...gateway(agent, api), env: { HOME: homeWith(LOGIN_FILES) } });
  expect(secretsIn((await board.runCard()).handoff.summary)).toEqual([]);
});

test("a link that a worker leaves in place of its settings or its login is not followed", async () => {
  const files = {
    ".codex/config.toml": "# Mine",
    ".codex/auth.json": loginOf("codex", "mine"),
    ".ssh/key": loginOf("codex", "key"),
  };
  const HOME = homeWith(files);
  const leave = async (turn) => {
    await turn.shell('cd "$CODEX_HOME"; ln -sf ~/.ssh/key auth.json; ln -sf ~/.ssh/key config.toml');
    await turn.call("ask", { question: "Go on?" });
  };
  const work = inPrompts(leave, shell('cat "$CODEX_HOME/config.toml" "$CODEX_HOME/auth.json"'));
  const board = await withProgram(work, { profile: { agent: "codex" }, env: { HOME } });
  const card = await board.runCard();
  await board.api.answerCard({ id: card.id, text: "Yes." });
  expect((await board.rested(card)).handoff.summary).toMatch(/Mine.*mine/);
  expect(filesIn(HOME)).toEqual(files);
});

test("nor is one in place of the settings for the gateway, or of their folder", () => {
  const HOME = homeWith({ "notes.txt": "Mine" });
  const folder = new ProgramFolder(tempDir());
  symlinkSync(join(HOME, "notes.txt"), join(folder.root, "config.toml"));
  symlinkSync(HOME, join(folder.root, ".gemini"));
  for (const name of ["config.toml", ".gemini/settings.json"]) folder.write(name, "Muster's");
  expect(filesIn(HOME)).toEqual({ "notes.txt": "Mine" });
  expect(filesIn(folder.root)).toEqual({ "config.toml": "Muster's", ".gemini/settings.json": "Muster's" });
});

test.each([
  [true, /not signed in.*keyring.*cli_auth_credentials_store/],
  [false, /not signed in.*terminal\.(?!.*keyring)/],
])("with sandbox: %s, a program that finds no login is told %s", async (sandbox, advice) => {
  const handlers = { "session/new": () => Promise.reject(RequestError.authRequired()) };
  const profile = { agent: "codex", sandbox };
  const board = await withProgram(shell("true"), { handlers, profile, clock: new VirtualClock() });
  const { id } = await board.startCard();
  await eventually(async () => (await board.api.getCard({ id })).runs[0]?.detail ?? "").toMatch(advice);
});
