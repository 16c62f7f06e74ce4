import { statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { jsonRpcOnly } from "../../lib/system/processes/json-rpc";
import { listProcesses } from "../../lib/system/processes/process-table";
import { pathsIn, serve } from "../support/server";
import { onLinux, peakMegabytes } from "./support";

/** More than the server or its helper may hold. */
const MEGABYTES = Number(process.env.FLOOD_MEGABYTES ?? 300);
const MOST_HELD = { server: 250, helper: 200 };

const flood = (source) => `${source} | head -c ${MEGABYTES * 1024 * 1024}`;
const LINES = flood(`yes '{"level":"info","text":"A line of a log, of about the usual length."}'`);
const ZEROS = flood("cat /dev/zero");

/** An agent program that says the same thing again and again in its first turn. */
const CHATTERBOX = `
  const line = (message) => JSON.stringify({ jsonrpc: "2.0", ...message }) + "\\n";
  const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "word ".repeat(2000) } };
  const chunk = line({ method: "session/update", params: { sessionId: "s", update } });
  const say = (text) => new Promise((resolve) => process.stdout.write(text, resolve));
  require("readline").createInterface(process.stdin).on("line", async (text) => {
    const { id, method, params } = JSON.parse(text);
    if (method !== "session/prompt") return say(line({ id, result: { protocolVersion: params.protocolVersion, sessionId: "s" } }));
    for (let sent = 0; sent < ${MEGABYTES} * 2 ** 20; sent += chunk.length) await say(chunk);
    process.exit(7);
  });`;

async function megabytesIn(home) {
  const sizes = (await pathsIn(home)).map((name) => statSync(join(home.root, name)).size);
  return sizes.reduce((total, size) => total + size) / 1024 / 1024;
}

test.runIf(onLinux).each([
  ["a command's lines", { command: `${LINES}; exit 7` }],
  ["a command's errors, with no end of line", { command: `${ZEROS} >&2; exit 7` }],
  ["a check", { command: "true", check: `${LINES} || exit 7` }],
  ["an agent program's log", { acp: ["sh", "-c", `${LINES}; exit 7`] }],
  ["an agent program's words", { acp: [process.execPath, "-e", CHATTERBOX] }],
])("a flood from %s takes bounded memory and disk", { timeout: 90_000 + MEGABYTES * 100 }, async (name, profile) => {
  const server = await serve({ profiles: { loud: { ...profile, attempts: 1 } } });
  const { pid } = server.command.child;
  const { cards } = await server.start({ cards: [{ prompt: "Go.", profile: "loud" }] });
  const { id } = cards[0];
  while ((await server.api.getCard({ id, wait: 60 })).status === "running");
  expect((await server.api.getCard({ id })).error).toMatch(/code 7/);

  const helper = (await listProcesses()).find(({ parent }) => parent === pid);
  const taken = {
    server: peakMegabytes(pid),
    helper: peakMegabytes(helper.pid),
    disk: await megabytesIn(server.user.home),
  };
  if (process.env.FLOOD_MEGABYTES) console.log(name, taken);
  expect(taken.server).toBeLessThan(MOST_HELD.server);
  expect(taken.helper).toBeLessThan(MOST_HELD.helper);
  expect(taken.disk).toBeLessThan(20);
});

test("a program's messages are picked whole out of its log, wherever the pipe cuts them", () => {
  const messages = ['{"jsonrpc":"2.0","id":1}\n', ` {"result":"${"x".repeat(70_000)}","jsonrpc":"2.0"}\r\n`];
  const noise = ["\n", "Starting {\n", '{"level":"info"}\n', 'Sent {"jsonrpc":"2.0"}\n', `${"x".repeat(70_000)}\n`];
  const cuts = fc.array(fc.oneof(fc.nat(60), fc.nat(80_000)));
  const property = fc.property(fc.array(fc.constantFrom(...messages, ...noise)), cuts, (lines, lengths) => {
    const [text, sift] = [lines.join(""), jsonRpcOnly()];
    let start = 0;
    const pieces = [...lengths, text.length].map((length) => {
      start += length;
      return sift(text.slice(start - length, start));
    });
    return pieces.join("") === lines.filter((line) => messages.includes(line)).join("");
  });
  fc.assert(property, { seed: 1 });
});
