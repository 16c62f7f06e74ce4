import { join } from "node:path";
import { getRequestListener } from "@hono/node-server";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { createMcpHandler, legacyStatelessFallback } from "@modelcontextprotocol/server";
import { beforeEach, expect, onTestFinished, test } from "vitest";
import { connectTo } from "../../lib/runners/model/tools/mcp/connection";
import { Mask } from "../../lib/system/masking/mask";
import { withProgram } from "../support/acp-agent";
import { sampleServer } from "../support/mcp-server.js";
import { withTools } from "../support/tools";
import { LOGIN, listen, named, openProxy, resolveToLoopback } from "./support";

beforeEach(resolveToLoopback);

const newest = createMcpHandler(sampleServer, { legacy: "reject" }).fetch;
const older = legacyStatelessFallback(sampleServer);
const overStdio = (manner) => ({ command: [process.execPath, join(import.meta.dirname, "picky-server.js"), manner] });
const withServer = (sums, env) => withTools({ mcpServers: { sums }, env, profile: { tools: ["sums"] } });

async function overHttp(fetch, host = "127.0.0.1") {
  const { url } = await listen(getRequestListener(fetch, { overrideGlobalObjects: false }));
  return { url: `${named(url, host)}/mcp` };
}

test.each([
  ["only the newest revision, over HTTP", () => overHttp(newest)],
  ["only the newest revision, over stdio", () => overStdio("newest")],
  ["only older revisions, over HTTP", () => overHttp(older)],
  ["only older revisions, and exits if it is asked which", () => overStdio("exits")],
  ["only older revisions, and is silent if it is asked which", () => overStdio("silent")],
])("a server is reached that speaks %s", async (_, start) => {
  expect(await (await withServer(await start())).use("sums__add", { a: 2, b: 3 })).toBe("5");
});

test("a redirect is followed only within the server's origin", async () => {
  const heard = [];
  const other = await overHttp((request) => heard.push(request.url) && older(request));
  const moved = (to) =>
    overHttp((request) =>
      request.url.endsWith("/mcp") ? new Response(null, { status: 307, headers: { location: to } }) : older(request),
    );
  expect(await (await withServer(await moved("/mcp/"))).use("sums__add", { a: 2, b: 3 })).toBe("5");
  await expect((await withServer(await moved(other.url))).use("sums__add")).rejects.toThrow("cannot be reached");
  expect(heard).toEqual([]);
});

test("a stop does not wait for a server to say which revisions it speaks", async () => {
  const stop = new AbortController();
  const sums = await overHttp(async (request) => {
    if ((await request.clone().json()).method !== "server/discover") return newest(request);
    stop.abort();
    return new Promise(() => {});
  });
  const host = { env: {}, config: () => ({ mcpServers: { sums } }) };
  await expect(connectTo("sums", { host, mask: new Mask(), signal: stop.signal })).rejects.toThrow(/abort|closed/i);
});

test("a server is reached through the environment's proxy", async () => {
  const proxy = await openProxy();
  const board = await withServer(await overHttp(newest, "tools.test"), { HTTP_PROXY: proxy.url });
  expect(await board.use("sums__add", { a: 2, b: 3 })).toBe("5");
  expect(new Set(proxy.carried)).toEqual(new Set(["tools.test"]));
});

test("so it is by the bridge of a program that speaks MCP only over stdio", async () => {
  const proxy = await openProxy();
  const board = await withProgram((turn) => turn.complete(), {
    mcpServers: { sums: await overHttp(older, "tools.test") },
    profile: { tools: ["sums"], proxy: proxy.url },
    handlers: { initialize: ({ protocolVersion }) => ({ protocolVersion, agentCapabilities: {} }) },
  });
  expect((await board.runCard()).status).toBe("done");
  const { command, args, env: pairs } = board.agent.turns[0].mcpServers[1];
  const env = Object.fromEntries(pairs.map(({ name, value }) => [name, value]));
  // With no proxy, the bridge would ask a real resolver for the name.
  expect(env.http_proxy).toBe(proxy.url);
  const client = new Client({ name: "program", version: "1" });
  onTestFinished(() => client.close());
  await client.connect(new StdioClientTransport({ command, args, env }));
  expect((await client.callTool({ name: "add", arguments: { a: 2, b: 3 } })).content[0].text).toBe("5");
  expect(new Set(proxy.carried)).toEqual(new Set(["tools.test"]));
});

test("a server's last words lose the proxy's password", async () => {
  const command = ["sh", "-c", "echo No way through $HTTPS_PROXY >&2; exit 1"];
  const board = await withServer({ command }, { HTTPS_PROXY: `${LOGIN}@proxy.test` });
  expect((await board.runCard()).error).toContain("No way through http://[secret]proxy.test");
});
