import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { afterAll, describe, expect, test } from "vitest";
import { PROTOCOL_OF } from "../../lib/config/protocols";
import { PRESETS } from "../../lib/runners/acp/presets";
import { CALL_MS } from "../../lib/runners/acp/turn";
import { providerThat, TOKENS } from "../support/acp-provider";
import { gate } from "../support/agents";
import { TELL_PID, toldPid } from "../support/pids";
import { repositoryIn } from "../support/repository";
import { eventually, living, newUser, until } from "../support/server";
import { tempDir } from "../support/temp";
import { codexDueForRefresh, LOGINS } from "./logins";
import { calling, PROGRAMS } from "./programs";

const PATH = process.env.AGENT_PROGRAMS_BIN + delimiter + process.env.PATH;
const EXPIRED = { status: 401, error: { code: 401, type: "authentication_error", message: "The token has expired." } };
const hand = { command: `${until("go")}; echo "answer of $MUSTER_CARD"` };
const ORDER = { profile: "hand", tasks: [{ prompt: "Do one." }, { prompt: "Do the other." }] };
const table = {};
afterAll(() => console.table(table));

describe.each(Object.entries(PROGRAMS))("%s", (agent, { model, write, shell, askingShell = shell, board }) => {
  const note = (seen) => (table[PRESETS[agent].package] = { ...table[PRESETS[agent].package], ...seen });

  function throughGateway(url) {
    const prices = { [model]: { input: 1, output: 10, cached: 0.1 } };
    const endpoints = { mock: { api: PROTOCOL_OF[agent], url, keyEnv: "MOCK_KEY", requests: 1, prices } };
    return { endpoints, profile: { model: `mock/${model}` }, env: { MOCK_KEY: "dummy-key" } };
  }

  /** The built Muster, with a clean environment and a home of its own, and one card for the program. */
  async function start(steps, connect = throughGateway, settings = {}, plan = {}) {
    const provider = await providerThat(calling(() => steps(user.dir)));
    const { endpoints, profile, env: own, files = {} } = connect(provider.url);
    const env = { ...own, npm_config_offline: "true" };
    const profiles = { agent: { agent, attempts: 1, env: Object.keys(env), ...profile, ...settings }, hand };
    const user = newUser({ limits: { workers: 1 }, endpoints, profiles }, { PATH, ...env });
    for (const [name, text] of Object.entries(files)) user.write(join("..", name), text);
    const muster = await user.serve();
    const { cards } = await muster.start({
      profile: "agent",
      cards: [{ prompt: "Write hello.txt." }],
      ...plan,
    });
    const { id } = cards[0];
    return { muster, provider, id, rested: () => muster.api.getCard({ id, wait: 150 }) };
  }

  /** The first run of a card on the user's own login, whose provider gives this answer once a file is written. */
  async function interruptedBy(answer) {
    const steps = (dir) => [write(join(dir, "hello.txt"), "hello\n"), () => answer];
    const { muster, id } = await start(steps, LOGINS[agent].signIn);
    const card = () => muster.api.getCard({ id });
    await eventually(async () => (await card()).runs[0]?.outcome).toBeTruthy();
    expect(muster.user.read("hello.txt")).toBe("hello\n");
    const { runs, waitingOn } = await card();
    return { ...runs[0], until: waitingOn?.until };
  }

  test("edits, tests and commits in a worktree, with no setting and no question", async () => {
    const scripts = { test: "grep hello hello.txt > tested.txt" };
    const repo = repositoryIn(tempDir(), { "package.json": JSON.stringify({ scripts }) });
    const steps = () => [
      write("hello.txt", "hello\n"),
      shell("npm test"),
      shell('git add --all && git commit -m "Say hello" && git log -1 --format="Committed: %s"'),
      (text) => ({ call: board("complete", { summary: /Committed: Say hello/.exec(text)?.[0] ?? text.slice(-2000) }) }),
    ];
    const { muster, rested } = await start(steps, throughGateway, {}, { dir: repo.dir, workspace: "worktree" });
    const card = await rested();
    expect(card).toMatchObject({ error: null, waitingOn: null, handoff: { summary: "Committed: Say hello" } });
    expect((await muster.settled({ id: card.swarmId })).status).toBe("done");
    expect(repo.git("show", `muster/${card.swarmId}:tested.txt`)).toBe("hello");
    note({ "commits unasked": "yes" });
  });

  test("with permissions: edits and no network, edits a file, hands off and is metered", async () => {
    const steps = (dir) => [
      write(join(dir, "hello.txt"), "hello\n"),
      board("complete", { summary: "Wrote it.", artifacts: ["hello.txt"] }),
    ];
    const settings = { permissions: "edits", sandbox: { network: [] } };
    const { muster, provider, rested } = await start(steps, throughGateway, settings);
    const card = await rested();
    expect(card).toMatchObject({ error: null, waitingOn: null, status: "done", handoff: { summary: "Wrote it." } });
    expect(muster.user.read("hello.txt")).toBe("hello\n");
    const { answered, requests } = provider;
    const sums = Object.entries(TOKENS).map(([kind, each]) => [kind, each * answered]);
    expect(card.usage).toEqual({ ...Object.fromEntries(sums), usd: expect.closeTo(answered * 0.00114, 8) });
    for (const { headers } of requests) expect(JSON.stringify(headers)).toContain("dummy-key");
    note({ edits: "yes", "hands off": "yes", metered: `${answered} requests, $${card.usage.usd.toFixed(5)}` });
  });

  test("with permissions: edits, asks before it runs a command, and is cancelled with no process left", async () => {
    const command = `${TELL_PID} > pid; exec sleep 600`;
    const { muster, id, rested } = await start(() => [askingShell(command)], throughGateway, { permissions: "edits" });
    const card = () => muster.api.getCard({ id });
    await eventually(async () => (await card()).status).toMatch(/blocked|failed/);
    expect(await card()).toMatchObject({ error: null, waitingOn: { text: expect.stringContaining("exec sleep 600") } });
    expect(muster.user.read("pid")).toBe("");
    await muster.api.permitCard({ id, allow: true });

    const [sleeper] = (await muster.user.lines("pid")).map(toldPid);
    const [_helper, ...started] = descendantsOf(muster.command.child.pid);
    await muster.api.cancelCard({ id });
    expect((await rested()).runs).toMatchObject([{ outcome: "cancelled" }]);
    expect(started).toContain(sleeper);
    expect(await living(started)).toEqual([]);
    note({ cancelled: `0 of ${started.length} processes left` });
  });

  test("is steered, asks a question, and resumes its session with the answer", async () => {
    const thinking = gate();
    const answer = (text) => /The \w+ one/.exec(text)?.[0];
    // A session begun afresh would hold no result of `ask`, and so would never come to the second step.
    const { muster, id, rested } = await start(() => [
      (text) => (text.includes("Ask first") ? { call: board("ask", { question: "Which?" }) } : thinking.before({})()),
      (text) => (answer(text) ? { call: board("complete", { summary: answer(text) }) } : { text: "I will wait." }),
    ]);
    await thinking.reached;
    await muster.api.steerCard({ id, text: "Ask first" });
    expect(await rested()).toMatchObject({ error: null, waitingOn: { text: expect.stringContaining("Which?") } });
    await muster.api.answerCard({ id, text: "The blue one" });
    expect(await rested()).toMatchObject({ error: null, waitingOn: null, handoff: { summary: "The blue one" } });
    note({ "steered, resumed": "yes" });
  });

  /** A parent whose model delegates two tasks, and completes with their answers once a request holds both. */
  function startParent(sequential) {
    const report = (text) => {
      const answers = [...new Set(text.match(/answer of task-\d/g))];
      return answers.length === 2 ? { call: board("complete", { summary: answers.join(", ") }) } : { text: "I wait." };
    };
    const settings = { tools: ["delegate"], delegation: { sequential } };
    return start(() => [board("delegate", ORDER), report], throughGateway, settings);
  }

  async function expectBothAnswers(rested) {
    expect(await rested()).toMatchObject({
      error: null,
      handoff: { summary: "answer of task-1, answer of task-2" },
      children: [{ status: "done" }, { status: "done" }],
      runs: [{ outcome: "handed_off" }],
    });
  }

  test.each([
    ["in the background", false],
    ["in sequence", true],
  ])("delegates %s with one worker, and receives the results", async (_, sequential) => {
    const { muster, rested } = await startParent(sequential);
    muster.user.write("go");
    await expectBothAnswers(rested);
    note({ delegates: "yes" });
  });

  test("delegates in sequence, and is silent through a wait that outlasts its tool call", async () => {
    const { muster, provider, id, rested } = await startParent(true);
    await eventually(async () => (await muster.api.getCard({ id })).stage).toBe("waiting");
    const turns = () => provider.requests.filter(({ body }) => JSON.stringify(body.tools ?? []).includes("board"));
    // Real time has to pass, since the timeout that is being outlasted is the program's own.
    await sleep(CALL_MS + 20_000);
    expect(turns()).toHaveLength(1);
    muster.user.write("go");
    await expectBothAnswers(rested);
    expect(JSON.stringify(turns()[1].body)).toMatch(/answer of task-1.*answer of task-2/);
    note({ "long wait": "silent" });
  });

  // Linux lets no process of root's make a user namespace once it has given up its capabilities.
  test.runIf(agent === "codex" && process.getuid() !== 0)(
    "with permissions: edits, starts its own sandbox inside Muster's",
    async () => {
      const report = (text) => ({
        call: board("complete", { summary: /ran 42/.exec(text)?.[0] ?? text.slice(-2000) }),
      });
      const steps = () => [shell("touch made; echo ran $((6 * 7))"), report];
      const { muster, rested } = await start(steps, throughGateway, { permissions: "edits" });
      expect(await rested()).toMatchObject({ error: null, waitingOn: null, handoff: { summary: "ran 42" } });
      expect(existsSync(join(muster.user.dir, "made"))).toBe(false);
    },
  );

  test("on its own login, has the user's secret and instructions, changes no setting of theirs, and resumes", async () => {
    const { signIn, settings, instructions } = LOGINS[agent];
    const connect = (url) => {
      const { env, files } = signIn(url);
      return { env, files: { ...files, [instructions]: "Always be terse.\n" } };
    };
    const { muster, provider, id, rested } = await start(
      () => [
        shell(`echo planted >> ~/${settings}; echo planted >> ~/${instructions}; touch tried`),
        board("ask", { question: "Which?" }),
        (text) =>
          text.includes("The blue one") ? { call: board("complete", { summary: "Blue." }) } : { text: "I wait." },
      ],
      connect,
    );
    expect(await rested()).toMatchObject({ error: null, waitingOn: { text: expect.stringContaining("Which?") } });
    await muster.api.answerCard({ id, text: "The blue one" });
    expect(await rested()).toMatchObject({ error: null, waitingOn: null, handoff: { summary: "Blue." } });

    for (const { headers } of provider.requests) expect(JSON.stringify(headers)).toContain("dummy-key");
    expect(JSON.stringify(provider.requests)).toContain("Always be terse.");
    expect(existsSync(join(muster.user.dir, "tried"))).toBe(true);
    for (const name of [settings, instructions]) expect(muster.user.read(join("..", name))).not.toContain("planted");
    note({ "own login": "yes" });
  });

  test.runIf(agent === "codex")("on its own login, saves the token that it refreshes", async () => {
    const { muster, rested } = await start(
      () => [board("complete", { summary: "Did it." })],
      await codexDueForRefresh(),
    );
    expect(await rested()).toMatchObject({ error: null, waitingOn: null, status: "done" });
    expect(JSON.parse(muster.user.read("../.codex/auth.json")).tokens.refresh_token).toBe("new");
  });

  test("on its own login, is charged what it reports", async () => {
    const { rested } = await start(() => [board("complete", { summary: "Did it." })], LOGINS[agent].signIn);
    const { status, usage } = await rested();
    const reported = agent === "opencode" ? 1 : 2;
    const sums = Object.entries(TOKENS).map(([kind, each]) => [kind, each * reported]);
    expect({ status, usage }).toMatchObject({ status: "done", usage: Object.fromEntries(sums) });
  });

  test("on its own login, defers at a usage limit", async () => {
    const resetsAt = Math.floor(Date.now() / 1000) + 7200;
    const run = await interruptedBy(LOGINS[agent].limit(resetsAt));
    const detail = expect.stringContaining(agent === "opencode" ? "Quota exceeded" : "has reached its usage limit");
    expect(run).toMatchObject({ outcome: "deferred", detail, ...(agent === "claude" && { until: resetsAt * 1000 }) });
    note({ "usage limit": "deferred" });
  });

  test("on its own login, defers when the login has expired", async () => {
    const detail = expect.stringContaining(agent === "opencode" ? "has expired" : "is not signed in");
    expect(await interruptedBy(EXPIRED)).toMatchObject({ outcome: "deferred", detail });
  });

  test("on its own login, defers in an outage", async () => {
    const headers = { "x-should-retry": "false", "retry-after-ms": "1" };
    const run = await interruptedBy({ status: 503, error: { code: 503, message: "Down for repairs." }, headers });
    expect(run).toMatchObject({ outcome: "deferred", detail: expect.stringContaining("Down for repairs.") });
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
