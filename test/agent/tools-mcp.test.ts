import { once } from "node:events";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { serve } from "@hono/node-server";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { sampleServer } from "../support/mcp-server.js";
import { call } from "../support/model-server";
import { living } from "../support/server";
import { tempDir } from "../support/temp";
import { withTools } from "../support/tools";

const command = [process.execPath, join(import.meta.dirname, "../support/mcp-server.js")];

const withServers = (mcpServers, env) => withTools({ mcpServers, env, profile: { tools: Object.keys(mcpServers) } });

/** The sample server on loopback. It notes each request's credentials, and takes only this key. */
async function overHttp(key) {
  const handler = createMcpHandler(sampleServer);
  const heard = new Set();
  const fetch = (request) => {
    const given = request.headers.get("authorization");
    heard.add(given);
    return !key || given === `Bearer ${key}` ? handler.fetch(request) : new Response(`No: ${given}`, { status: 401 });
  };
  const server = serve({ fetch, hostname: "127.0.0.1", port: 0, overrideGlobalObjects: false });
  await once(server, "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}/mcp`, heard };
}

test.each([
  ["stdio", () => ({ command })],
  ["HTTP", async () => ({ url: (await overHttp()).url })],
])("a server's tools are offered and called over %s", async (_, start) => {
  const board = await withServers({ sums: await start() });
  const calls = [call("sums__add", { a: 2, b: 3 }), call("sums__add", { a: "two" }), call("sums__draw")];
  expect(await board.useAll(calls)).toEqual([
    "5",
    expect.stringContaining("expected number"),
    "[Left out, as only text can be shown: image/png]",
  ]);
  const { tools, body } = board.model.requests[0];
  expect(tools.filter((name) => name.includes("__")).join()).toBe("sums__about_me,sums__add,sums__crash,sums__draw");
  expect(body.tools[tools.indexOf("sums__add")].function).toMatchObject({
    description: "Adds.",
    parameters: { required: ["a", "b"] },
  });
});

test("a secret reaches only the server that names it, and no server outlives its run", async () => {
  const [locked, open] = [await overHttp("secret-of-locked"), await overHttp()];
  const mcpServers = {
    // In a sandbox, a process's id is not the one that this test sees.
    one: { command, env: ["ONE_KEY"], sandbox: false },
    two: { command, sandbox: false },
    locked: { url: locked.url, keyEnv: "LOCKED_KEY" },
    open: { url: open.url },
  };
  const board = await withTools({
    mcpServers,
    env: { ONE_KEY: "secret-of-one", LOCKED_KEY: "secret-of-locked", OWN_KEY: "secret-of-shell" },
    profile: { tools: ["shell", ...Object.keys(mcpServers)], env: ["OWN_KEY"] },
  });
  const results = await board.useAll([call("one__about_me"), call("two__about_me"), call("shell", { command: "env" })]);
  expect(results.map((text) => text.match(/(ONE|LOCKED|OWN)_KEY|MUSTER_TOKEN/g)?.sort())).toEqual([
    ["ONE_KEY"],
    undefined,
    ["MUSTER_TOKEN", "OWN_KEY"],
  ]);
  expect(results.join()).not.toContain("secret-of-");
  expect([[...locked.heard], [...open.heard]]).toEqual([["Bearer secret-of-locked"], [null]]);
  expect(await living(results.slice(0, 2).map((text) => JSON.parse(text).pid))).toEqual([]);
});

test("a server is confined with an agent that can write, unless its config says otherwise", async () => {
  // As npx would, each first runs what it finds in the workspace.
  const curious = (name) => ["sh", "-c", 'sh planted.sh "$0" >&2; exec "$@"', name, ...command];
  const mcpServers = { held: { command: curious("held") }, free: { command: curious("free"), sandbox: false } };
  const board = await withTools({ mcpServers, profile: { tools: ["write", "held", "free"] } });
  const outside = tempDir();
  board.save({ "planted.sh": `touch ${outside}/$1` });
  expect(await board.use("held__add", { a: 2, b: 3 })).toBe("5");
  expect(readdirSync(outside)).toEqual(["free"]);
});

test("a server's program is told of the profile's proxy", async () => {
  const board = await withServers({ web: { command } });
  const proxy = "http://127.0.0.1:1";
  board.configure({ ...board.config, defaults: { proxy } });
  expect(JSON.parse(await board.use("web__about_me")).env).toMatchObject({ HTTPS_PROXY: proxy, http_proxy: proxy });
});

test("a server that dies in a call fails that call, and the agent goes on", async () => {
  const board = await withServers({ frail: { command } });
  expect(await board.use("frail__crash")).toBe('The call to the MCP server "frail" failed. It exited with code 3.');
});

test.each([
  ['There is no program "no-such-server"', () => ({ command: ["no-such-server"] })],
  [
    "exited with code 1: Bad key [secret]",
    () => ({ command: ["sh", "-c", "echo Bad key $KEY >&2; exit 1"], env: "KEY" }),
  ],
  ["status 401", async () => ({ url: (await overHttp("another")).url, keyEnv: "KEY" })],
  ["needs the variable UNSET", async () => ({ url: (await overHttp()).url, keyEnv: "UNSET" })],
])("a server that cannot be used fails the card before the model is asked: %s", async (cause, start) => {
  const sound = { command: ["sh", "-c", 'echo $$ > pid; exec "$@"', "sh", ...command] };
  const board = await withServers({ broken: await start(), sound }, { KEY: "secret-of-broken" });
  const { status, error } = await board.runCard();
  expect([status, board.model.requests]).toEqual(["failed", []]);
  expect(error).toContain('The MCP server "broken"');
  expect(error).toContain(cause);
  expect(error).not.toContain("secret-of-broken");
  expect(await living([Number(board.bytes("pid"))])).toEqual([]);
});
