import { expect, test } from "vitest";
import { withProgram } from "../support/acp-agent";
import { gate, prompts } from "../support/agents";
import { eventually } from "../support/server";

const listTools = (url, token) =>
  fetch(`${url}/mcp`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${token}`,
      accept: "application/json, text/event-stream",
      "content-type": "application/json",
    },
    body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/list" }),
  });

test.each([
  ["HTTP", { mcpCapabilities: { http: true } }],
  ["stdio", {}],
])("an agent that speaks MCP over %s reads its inputs and hands off files", async (_, agentCapabilities) => {
  const handlers = { initialize: () => ({ protocolVersion: 1, agentCapabilities }) };
  const work = async (turn) => {
    const { text } = await turn.call("read_handoff", { from: "up" });
    await turn.shell("echo hello > made.txt");
    await turn.complete(text, { data: { rows: 3 }, artifacts: ["made.txt"] });
  };
  const board = await withProgram(work, { handlers });
  const { cards } = await board.run({
    cards: [
      { key: "up", run: "echo from upstream" },
      { prompt: "Go", after: "up" },
    ],
  });
  expect(cards[1].handoff).toEqual({
    summary: expect.stringContaining("from upstream"),
    data: { rows: 3 },
    artifacts: [expect.stringMatching(/made\.txt$/)],
  });
});

test("a token concludes its own card, does none of the owner's work, and dies with its run", async () => {
  const working = gate();
  const board = await withProgram((turn) =>
    working
      .before()()
      .then(() => turn.complete(`By ${turn.card}`)),
  );
  const swarm = await board.start({ cards: prompts(2) });
  await eventually(() => board.agent.turns).toHaveLength(2);
  const [token, other] = board.agent.turns.map(({ env }) => env.MUSTER_TOKEN);
  const { url } = board.server;
  expect(token).not.toBe(other);
  expect(await (await listTools(url, token)).text()).toMatch(/"complete".*"fail".*"ask".*"read_handoff"/);
  const cancel = { method: "POST", headers: { authorization: `Bearer ${token}` } };
  expect((await fetch(`${url}/api/swarms/${swarm.id}/cancel`, cancel)).status).toBe(403);

  working.open();
  expect((await board.settled(swarm)).cards.map(({ handoff }) => handoff.summary)).toEqual(["By c1", "By c2"]);
  expect((await listTools(url, token)).status).toBe(401);
});

test("a bad call is explained to the agent, and only its first conclusion counts", async () => {
  const answers = [];
  const board = await withProgram(async (turn) => {
    answers.push(await turn.call("compleet"), await turn.complete(" "));
    answers.push(await turn.complete("No file.", { artifacts: ["absent.txt"] }));
    answers.push(await turn.complete("First."), await turn.complete("Second."));
  });
  expect((await board.runCard()).handoff.summary).toBe("First.");
  expect(answers).toEqual([
    { failed: true, text: expect.stringContaining('Did you mean "complete"') },
    { failed: true, text: expect.stringContaining("summary") },
    { failed: true, text: expect.stringContaining("absent.txt") },
    { failed: false, text: expect.stringContaining("Recorded") },
    { failed: true, text: expect.stringContaining("already concluded") },
  ]);
});

test("`fail` is final, whatever attempts are left", async () => {
  const board = await withProgram((turn) => turn.call("fail", { reason: "There is no such service." }));
  expect(await board.runCard()).toMatchObject({ status: "failed", attempts: 1, error: "There is no such service." });
});

test("the profile's MCP servers are passed on with their keys and its proxy, and no others", async () => {
  const board = await withProgram((turn) => turn.complete(), {
    mcpServers: { search: { command: ["sh", "--fast"], env: ["SEARCH_KEY"] }, unused: { command: ["unused"] } },
    profile: { tools: ["search"], proxy: "http://127.0.0.1:1" },
    env: { SEARCH_KEY: "dummy" },
  });
  await board.runCard();
  const [{ mcpServers, env }] = board.agent.turns;
  expect(mcpServers).toMatchObject([
    { name: "board" },
    { name: "search", command: expect.stringMatching(/^\/.*\/sh$/), args: ["--fast"] },
  ]);
  expect(mcpServers[1].env).toContainEqual({ name: "SEARCH_KEY", value: "dummy" });
  expect(mcpServers[1].env).toContainEqual({ name: "HTTPS_PROXY", value: "http://127.0.0.1:1" });
  expect(env.SEARCH_KEY).toBeUndefined();
});
