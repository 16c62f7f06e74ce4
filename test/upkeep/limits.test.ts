import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { SIZES } from "../../lib/board/limits";
import { createClient } from "../../lib/contract/client";
import { serve } from "../support/server";
import { boardWithTokens } from "../support/tokens";
import { VirtualClock } from "../support/virtual-clock";

const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
const levels = Array.from({ length: 30 }, (_, n) => `x-${n + 1}: &a${n + 1} [*a${n}, *a${n}, *a${n}]`);

/** Starts a body of no stated length, and gives the status that comes back while it is still open. */
async function statusMidBody(url, headers, megabytes) {
  const sent = request(url, { method: "POST", headers }).on("error", () => {});
  const chunk = Buffer.alloc(1024 * 1024, " ");
  for (let written = 0; written < megabytes; written++) sent.write(chunk);
  const [{ statusCode }] = await once(sent, "response");
  sent.destroy();
  return statusCode;
}

test("a server with a small heap refuses what would take gigabytes to parse, and goes on", async () => {
  const server = await serve({}, { NODE_OPTIONS: "--max-old-space-size=200" });
  for (const [path, type, body, status, cause] of [
    ["/api/swarms", "json", `[${"{},".repeat(10_000_000)}{}]`, 413, "2,000,000 lists and objects"],
    ["/api/swarms", "json", "[".repeat(20_000_000), 413, "1,000 deep"],
    ["/api/swarms", "json", `// " \n${nested(2000)}`, 413, "1,000 deep"],
    ["/mcp", "json", "[".repeat(5_000_000), 413, "1,000 deep"],
    ["/api/swarms", "yaml", `cards: [${"a,".repeat(5_000_000)}]`, 413, "2,000,000 values"],
    ["/api/swarms", "yaml", `cards: ${nested(20_000)}`, 400, ""],
    ["/api/swarms", "yaml", `x-0: &a0 [lol]\n${levels.join("\n")}`, 400, "With its aliases written out"],
  ]) {
    const response = await server.fetch(path, {
      method: "POST",
      body,
      headers: { "Content-Type": `application/${type}` },
    });
    expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(cause) });
  }
  const brackets = `echo '${'[\\"'.repeat(2000)}' >/dev/null`;
  expect((await server.runCard({ run: brackets })).status).toBe("done");
});

test("a body is not read for a stranger, nor past the limit for anyone", async () => {
  const { server } = await boardWithTokens();
  for (const path of ["/api/swarms", "/mcp", "/gateway/v1/messages"]) {
    expect(await statusMidBody(server.url + path, {}, 1)).toBe(401);
  }
  expect(await statusMidBody(`${server.url}/api/swarms`, { Authorization: `Bearer ${server.token}` }, 65)).toBe(413);
});

test("a handoff past a limit is refused, and its run may still hand off a smaller one", async () => {
  const { api, server } = await boardWithTokens({ profiles: { remote: { external: true } } });
  const { id } = await api.createCard({ card: { prompt: "Do it.", profile: "remote" } });
  const { run } = await api.claim({ profile: "remote", wait: 80 });
  const complete = (handoff) =>
    createClient({ url: server.url, token: run.token }).completeRun({ id: run.id, ...handoff });
  await expect(complete({ summary: "x".repeat(SIZES.handoffBytes) })).rejects.toThrow("larger than 4 MB");
  await expect(complete({ summary: "Deep.", data: JSON.parse(nested(201)) })).rejects.toThrow("more than 200 deep");
  await complete({ summary: "Just so.", data: JSON.parse(nested(200)) });
  expect((await api.getCard({ id, wait: 80 })).status).toBe("done");
});

test("a token past its rate gets 429 until the minute ends, and holds up no other", async () => {
  const clock = new VirtualClock();
  const board = await boardWithTokens({ limits: { requestsPerMinute: 3 } }, clock);
  const [busy, quiet] = [await board.as("agent"), await board.as("agent")];
  for (let sent = 0; sent < 3; sent++) await busy.api.getMe({});
  await expect(busy.api.getMe({})).rejects.toMatchObject({ code: "too_many" });
  const { headers } = await fetch(`${board.server.url}/api/me`, { headers: { Authorization: `Bearer ${busy.token}` } });
  for (const api of [quiet.api, board.api, board.api, board.api, board.api]) await api.getMe({});
  await clock.advance(Number(headers.get("Retry-After")) * 1000, async () => {});
  expect((await busy.api.getMe({})).actor.role).toBe("agent");
});
