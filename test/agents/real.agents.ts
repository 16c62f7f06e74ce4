import { execFileSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { afterAll, describe, expect, test } from "vitest";
import { PROTOCOL_OF } from "../../lib/config/protocols";
import { PRESETS } from "../../lib/runners/acp/presets";
import { providerThat, TOKENS } from "../support/acp-provider";
import { gate } from "../support/agents";
import { eventually, living, serve } from "../support/server";
import { calling, PROGRAMS } from "./programs";

const PATH = process.env.AGENT_PROGRAMS_BIN + delimiter + process.env.PATH;
const table = {};
afterAll(() => console.table(table));

describe.each(Object.entries(PROGRAMS))("%s", (agent, { model, write, shell, board }) => {
  const note = (seen) => (table[PRESETS[agent].package] = { ...table[PRESETS[agent].package], ...seen });

  /** The built Muster, with a clean environment and a home of its own, and one card for the program. */
  async function start(steps) {
    const provider = await providerThat(calling(() => steps(muster.user.dir)));
    const prices = { [model]: { input: 1, output: 10, cached: 0.1 } };
    const config = {
      endpoints: { mock: { api: PROTOCOL_OF[agent], url: provider.url, keyEnv: "MOCK_KEY", requests: 1, prices } },
      profiles: { agent: { agent, model: `mock/${model}`, attempts: 1, env: ["npm_config_offline"] } },
    };
    const muster = await serve(config, { PATH, MOCK_KEY: "dummy-key", npm_config_offline: "true" });
    const { cards } = await muster.start({ profile: "agent", cards: [{ prompt: "Write hello.txt." }] });
    const { id } = cards[0];
    return { muster, provider, id, rested: () => muster.api.getCard({ id, wait: 150 }) };
  }

  test("edits a file, hands off and is metered", async () => {
    const { muster, provider, rested } = await start((dir) => [
      write(join(dir, "hello.txt"), "hello\n"),
      board("complete", { summary: "Wrote it.", artifacts: ["hello.txt"] }),
    ]);
    const card = await rested();
    expect(card).toMatchObject({ error: null, waitingOn: null, status: "done", handoff: { summary: "Wrote it." } });
    expect(muster.user.read("hello.txt")).toBe("hello\n");
    const { answered, requests } = provider;
    const sums = Object.entries(TOKENS).map(([kind, each]) => [kind, each * answered]);
    expect(card.usage).toEqual({ ...Object.fromEntries(sums), usd: expect.closeTo(answered * 0.00114, 8) });
    for (const { headers } of requests) expect(JSON.stringify(headers)).toContain("dummy-key");
    note({ edits: "yes", "hands off": "yes", metered: `${answered} requests, $${card.usage.usd.toFixed(5)}` });
  });

  test("asks before it runs a command, and is cancelled with no process left", async () => {
    const command = "echo $$ > pid; exec sleep 600";
    const { muster, id, rested } = await start(() => [shell(command)]);
    const card = () => muster.api.getCard({ id });
    await eventually(async () => (await card()).status).toMatch(/blocked|failed/);
    expect(await card()).toMatchObject({ error: null, waitingOn: { text: expect.stringContaining(command) } });
    expect(muster.user.read("pid")).toBe("");
    await muster.api.permitCard({ id, allow: true });

    const [sleeper] = await muster.user.pids("pid");
    const [_helper, ...started] = descendantsOf(muster.command.child.pid);
    await muster.api.cancelCard({ id });
    expect((await rested()).runs).toMatchObject([{ outcome: "cancelled" }]);
    expect(started).toContain(sleeper);
    expect(await living(started)).toEqual([]);
    note({ cancelled: `0 of ${started.length} processes left` });
  });

  test("is steered, asks a question, and resumes its session with the answer", async () => {
    const thinking = gate();
    const { muster, id, rested } = await start(() => [
      (text) => (text.includes("Ask first") ? { call: board("ask", { question: "Which?" }) } : thinking.before({})()),
      (text) => ({ call: board("complete", { summary: /The \w+ one/.exec(text)?.[0] }) }),
    ]);
    await thinking.reached;
    await muster.api.steerCard({ id, text: "Ask first" });
    expect(await rested()).toMatchObject({ error: null, waitingOn: { text: expect.stringContaining("Which?") } });
    await muster.api.answerCard({ id, text: "The blue one" });
    expect(await rested()).toMatchObject({ error: null, waitingOn: null, handoff: { summary: "The blue one" } });
    note({ "steered, resumed": "yes" });
  });
});

function descendantsOf(root) {
  const listing = execFileSync("ps", ["-A", "-o", "pid=,ppid="], { encoding: "utf8" });
  const rows = listing
    .trim()
    .split("\n")
    .map((line) => line.trim().split(/\s+/).map(Number));
  const below = (parent) => rows.flatMap(([pid, ppid]) => (ppid === parent ? [pid, ...below(pid)] : []));
  return below(root);
}
