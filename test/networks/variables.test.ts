import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Checkout } from "../../lib/fleet/worker/checkout";
import { networkVariables } from "../../lib/runners/network-variables";
import { homeAt } from "../../lib/system/home";
import { withProgram } from "../support/acp-agent";
import { serveHere } from "../support/agents";
import { repositoryIn } from "../support/repository";
import { tempDir } from "../support/temp";
import { withTools } from "../support/tools";

const PROXY = "http://127.0.0.1:1";
const LOOPBACK = "localhost,.localhost,127.0.0.1,127.0.0.0/8,::1,0.0.0.0";
const NETWORK = { HTTPS_PROXY: PROXY, NO_PROXY: "inside.test", GIT_SSL_CAINFO: "/ca.pem", SSL_CERT_DIR: "/certs" };
const GIVEN = {
  ...NETWORK,
  https_proxy: PROXY,
  NO_PROXY: `inside.test,${LOOPBACK}`,
  no_proxy: `inside.test,${LOOPBACK}`,
};

const KEYRING = { DBUS_SESSION_BUS_ADDRESS: "unix:path=/no/bus" };
const LOGINS = {
  claude: {
    CLAUDE_CONFIG_DIR: "/no/claude",
    CLAUDE_CODE_USE_BEDROCK: "1",
    CLAUDE_CODE_USE_VERTEX: "1",
    AWS_PROFILE: "work",
    CLOUD_ML_REGION: "global",
    GOOGLE_CLOUD_PROJECT: "ours",
  },
  codex: { CODEX_HOME: "/no/codex" },
  gemini: { GEMINI_CLI_HOME: "/no/gemini", GOOGLE_GENAI_USE_VERTEXAI: "true", GOOGLE_CLOUD_PROJECT: "ours" },
  opencode: { OPENCODE_CONFIG: "/no/opencode.json", AWS_PROFILE: "work", GOOGLE_CLOUD_PROJECT: "ours" },
};
const SECRETS = { ANTHROPIC_API_KEY: "dummy", AWS_SECRET_ACCESS_KEY: "dummy", SSH_AUTH_SOCK: "/no/agent" };
const PRIVATE = Object.assign({}, KEYRING, SECRETS, ...Object.values(LOGINS));
const ENV = { ...NETWORK, ...PRIVATE };

const parse = (text) => Object.fromEntries([...text.matchAll(/^(\w+)=(.*)$/gm)].map((match) => match.slice(1)));
const privateIn = (env) => Object.fromEntries(Object.entries(PRIVATE).filter(([name, value]) => env[name] === value));

test("the setup, a command, its check, the shell and an MCP server get the network's variables, and no login", async () => {
  const command = [process.execPath, join(import.meta.dirname, "../support/mcp-server.js")];
  const board = await withTools({ env: ENV, mcpServers: { web: { command } }, profile: { tools: ["shell", "web"] } });
  const cards = [{ key: "a", run: 'env > "$HOME/command"', check: 'env > "$HOME/check"' }];
  await board.run({ dir: repositoryIn(tempDir()).dir, workspace: "worktree", setup: 'env > "$HOME/setup"', cards });
  const environments = [
    ...["setup", "command", "check"].map((name) => parse(String(board.bytes(name)))),
    parse(await board.use("shell", { command: "env" })),
    JSON.parse(await board.use("web__about_me")).env,
  ];
  for (const env of environments) {
    expect(env).toMatchObject(GIVEN);
    expect(privateIn(env)).toEqual({});
  }
});

test("a configured proxy replaces all of the environment's, and a distant board is exempt", () => {
  const variables = networkVariables(
    { ...NETWORK, all_proxy: "socks5://other.test" },
    "http://ours.test",
    "https://board.test",
  );
  const { NO_PROXY, no_proxy, GIT_SSL_CAINFO: _file, SSL_CERT_DIR: _dir, ...proxies } = variables;
  expect(Object.values(proxies)).toEqual(Array(6).fill("http://ours.test"));
  expect([NO_PROXY, no_proxy]).toEqual(Array(2).fill(`inside.test,${LOOPBACK},board.test`));
});

test.each([
  [{ http_proxy: "proxy.test:3128" }, { HTTP_PROXY: "http://proxy.test:3128" }],
  [{ NO_PROXY: "*" }, { NO_PROXY: "*", no_proxy: "*" }],
  [{ SSL_CERT_FILE: "/a" }, { SSL_CERT_FILE: "/a", NODE_EXTRA_CA_CERTS: "/a" }],
  [{ SSL_CERT_FILE: "/a", NODE_EXTRA_CA_CERTS: "/b" }, { NODE_EXTRA_CA_CERTS: "/b" }],
])("%o is put so that every program takes it", (env, given) => {
  expect(networkVariables(env)).toMatchObject(given);
});

async function environmentOf(profile, more) {
  const board = await withProgram((turn) => turn.complete(), { profile, env: ENV, ...more });
  await board.runCard();
  return board.agent.turns[0].env;
}

test.each(Object.keys(LOGINS))(
  "unconfined, %s on its own login is told where that is, and is given no secret",
  async (agent) => {
    const env = await environmentOf({ agent, sandbox: false });
    expect(env).toMatchObject(GIVEN);
    expect(privateIn(env)).toEqual({ ...KEYRING, ...LOGINS[agent] });
  },
);

test.each([
  ["the keyring, unconfined", false, KEYRING],
  ["no keyring, confined", true, {}],
])("another program gets what its profile names, and %s", async (_, sandbox, keyring) => {
  const env = await environmentOf({ sandbox, env: ["AWS_SECRET_ACCESS_KEY"] });
  expect(privateIn(env)).toEqual({ ...keyring, AWS_SECRET_ACCESS_KEY: "dummy" });
});

test.each([
  ["claude", "anthropic"],
  ["gemini", "google"],
  [undefined, "anthropic"],
])("through the gateway %s gets no login, and no cloud's switch even if its profile names it", async (agent, api) => {
  const env = ["CLAUDE_CODE_USE_BEDROCK", "CLAUDE_CODE_USE_VERTEX", "GOOGLE_GENAI_USE_VERTEXAI", "AWS_PROFILE"];
  const endpoints = { main: { api, url: PROXY, free: true } };
  expect(privateIn(await environmentOf({ agent, model: "main/m", env }, { endpoints }))).toEqual({
    AWS_PROFILE: "work",
  });
});

/** A remote behind a stand-in for ssh, which lets in only a caller that has the agent's socket. */
function overSsh(repository) {
  const dir = tempDir();
  const ssh = join(dir, "ssh.sh");
  writeFileSync(ssh, `[ "$SSH_AUTH_SOCK" = ${SECRETS.SSH_AUTH_SOCK} ] && exec sh -c "$2"`);
  repository.git("clone", "--bare", ".", join(dir, "remote"));
  return {
    url: `ssh://git.test${dir}/remote`,
    env: { ...SECRETS, GIT_SSH_COMMAND: `sh '${ssh}'`, GIT_SSH_VARIANT: "simple" },
    branches: () => repository.git("-C", join(dir, "remote"), "branch", "--list", "muster/*"),
  };
}

test("Muster's own push has the SSH agent", async () => {
  const repository = repositoryIn(tempDir());
  const remote = overSsh(repository);
  repository.git("remote", "add", "origin", remote.url);
  const board = await serveHere({}, remote.env);
  const plan = { dir: repository.dir, workspace: "worktree", cards: [{ key: "a", run: "touch new" }] };
  const { id } = await board.api.createSwarm({ plan, wait: 80 });
  await board.api.mergeSwarm({ id, push: "origin" });
  expect(remote.branches()).not.toBe("");
});

test("so do the fetch and push of a queue's machine", async () => {
  const repository = repositoryIn(tempDir());
  repository.git("update-ref", "refs/muster/runs/run", "HEAD");
  const remote = overSsh(repository);
  repository.git("push", new URL(remote.url).pathname, "refs/muster/runs/run");
  const env = { PATH: process.env.PATH, HOME: tempDir(), ...remote.env };
  const run = { id: "run", cardId: "card", swarmId: "swarm", profile: {} };
  const checkout = new Checkout(
    remote.url,
    { run, env },
    { desk: homeAt(tempDir()), home: homeAt(tempDir()) },
    () => {},
  );
  expect(await checkout.moveTo({ commit: repository.git("rev-parse", "HEAD"), forWork: true, copies: [] })).toEqual({
    isNew: true,
  });
});
