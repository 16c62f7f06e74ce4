import { readdirSync, readFileSync, statSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { appendToLog, LOG_BYTES } from "../../lib/system/log";
import { serveHere, withAgent } from "../support/agents";
import { serve } from "../support/server";
import { tempDir } from "../support/temp";
import { withTokens } from "../support/tokens";

const KEY = "dummy-key-0123456789";
const linesIn = (file) =>
  readFileSync(file, "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("the log is JSON lines about the server, its swarms and its refusals, with no secret or prompt", async () => {
  const server = await serve({}, { MUSTER_LOG_LEVEL: "debug", SOME_API_KEY: KEY });
  const { id, cards } = await server.run({ cards: [{ prompt: "A private matter.", run: "false" }] });
  await fetch(`${server.url}/?token=${server.token}`, { redirect: "manual" });
  await fetch(`${server.url}/api/swarms`, { headers: { Authorization: "Bearer guess" } });
  await server.kill("SIGTERM");

  const { log } = server.user.home;
  expect(linesIn(log)).toEqual(
    expect.arrayContaining(
      [
        { level: "info", msg: "server started", url: server.url },
        { level: "debug", route: "/api/swarms", status: 201, actor: { role: "owner", name: "owner" } },
        { level: "warn", cardId: cards[0].id, status: "failed" },
        { level: "info", swarmId: id, status: "failed" },
        { level: "warn", msg: "request refused", route: "/api/swarms", status: 401 },
        { level: "info", msg: "server stopped" },
      ].map((line) => expect.objectContaining(line)),
    ),
  );
  expect(readFileSync(log, "utf8")).not.toMatch(new RegExp(`${server.token}|guess|private matter`));
  expect(statSync(log).mode & 0o777).toBe(0o600);
});

test("a secret that an error quotes is masked, and a flood of refusals is logged only in part", async () => {
  const clock = { now: () => 0, awake: () => 0, after: () => () => {} };
  const { server, home } = await serveHere({}, { SOME_API_KEY: KEY }, clock);
  server.runtime.log.error({ error: `Sent ${KEY} and ${server.token}` }, "request failed");
  expect(linesIn(home.log).at(-1).error).toBe("Sent [secret] and [secret]");
  for (let sent = 0; sent < 70; sent++) await (await fetch(`${server.url}/api/swarms`)).text();
  expect(linesIn(home.log).filter(({ status }) => status === 401)).toHaveLength(60);
});

test("the log keeps five files, and one that cannot be written stops nothing", () => {
  const file = join(tempDir(), "logs", "muster.log");
  for (let round = 0; round < 7; round++) {
    appendToLog(file, `${round}`);
    truncateSync(file, LOG_BYTES);
  }
  const firsts = readdirSync(dirname(file)).map((name) => readFileSync(join(dirname(file), name), "latin1")[0]);
  expect(firsts).toEqual(["6", "5", "4", "3", "2"]);
  expect(() => appendToLog(join(file, "below a file"), "lost")).not.toThrow();
});

test("metrics need a token that sees everything, and count cards, spending and requests", async () => {
  const prices = { m: { input: 1000, output: 0 } };
  const board = withTokens(await withAgent(() => "Done.", { endpoint: { prices } }));
  const scrape = (token) => fetch(`${board.server.url}/metrics`, { headers: { Authorization: `Bearer ${token}` } });
  const refused = [
    "wrong",
    (await board.as("agent")).token,
    (await board.as("reviewer", { boards: ["default"] })).token,
  ];
  expect(await Promise.all(refused.map(async (token) => (await scrape(token)).status))).toEqual([401, 403, 403]);

  const { token } = await board.as("reviewer");
  await board.runCard();
  expect((await scrape(token)).headers.get("Content-Type")).toContain("text/plain; version=0.0.4");
  await board.run({ cards: [{ prompt: "Do it." }, { run: "false" }] });
  expect((await (await scrape(token)).text()).split("\n")).toEqual(
    expect.arrayContaining([
      'muster_swarms{status="done"} 1',
      'muster_swarms{status="failed"} 1',
      'muster_cards{status="failed"} 1',
      'muster_card_changes_total{status="running"} 2',
      'muster_model_requests_total{model="local/m"} 2',
      'muster_model_tokens_total{model="local/m",kind="input"} 200',
      'muster_model_usd_total{model="local/m"} 0.2',
      'muster_http_request_duration_seconds_count{method="POST",route="/api/swarms",status="201"} 1',
      "muster_workers_limit 8",
      "muster_dispatcher_up 1",
      expect.stringMatching(/^muster_database_bytes [1-9]/),
      expect.stringMatching(/^process_resident_memory_bytes [1-9]/),
    ]),
  );
});
