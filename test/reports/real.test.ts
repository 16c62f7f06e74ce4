import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { withProgram } from "../support/acp-agent";
import { gate, modelThat, serveHere, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { eventually, newUser, until } from "../support/server";

const MIB = 2 ** 20;
const hog = (mib) =>
  `"${process.execPath}" -e "globalThis.kept = Buffer.alloc(${mib * MIB}, 1); setInterval(() => {}, 1000)"`;
const kindsOf = ({ spans }) => spans.map(({ kind }) => kind);

test("agents' model time, tool time, overlap, waits, tokens and cost", async () => {
  const thinking = gate();
  const usage = { input: 1000, output: 100, cached: 600 };
  const scripts = {
    tooling: inTurns({ calls: [call("shell", { command: until("go") })], usage }, { ...complete("Ran."), usage }),
    thinking: thinking.before({ ...complete("Thought."), usage }),
  };
  const endpoint = { requests: 1, prices: { m: { input: 10, cached: 1, output: 50 } } };
  const board = await withAgent((request) => scripts[request.card](request), {
    endpoint,
    profile: { tools: ["shell"] },
  });
  const { id } = await board.start({ cards: [{ key: "tooling", prompt: "tooling", check: "sleep 0.01" }] });
  const spans = async () => kindsOf((await board.api.getTimeline({ id })).runs[0]);
  await eventually(spans).toEqual(["model", "tool"]);
  await board.api.addCard({ id, card: { key: "thinking", prompt: "thinking" } });
  await thinking.reached;
  writeFileSync(join(board.dir, "go"), "");
  await eventually(spans).toContain("endpoint_limit");
  thinking.open();
  await board.settled({ id });

  expect(await spans()).toEqual(["model", "tool", "endpoint_limit", "model", "check"]);
  const { measures, results, waits, profiles, models } = await board.api.getReport({ id });
  const spending = { turns: 3, inputTokens: 3000, outputTokens: 300, promptReuse: 0.6, usd: expect.closeTo(0.0288, 6) };
  expect([measures, profiles, models]).toMatchObject([
    spending,
    [{ name: "agent", runs: 2, ...spending }],
    [{ name: "local/m", ...spending }],
  ]);
  expect(measures.overlapSeconds).toBeGreaterThan(0);
  expect(measures.overlapSeconds).toBeLessThan(Math.min(measures.modelSeconds, measures.toolSeconds));
  expect(waits).toContainEqual(expect.objectContaining({ cause: "endpoint_limit", cards: 1 }));
  expect(results.map(({ verifiedBy }) => verifiedBy)).toEqual([[], ["check"]]);
});

test("a fallback is counted, and a model with no price costs an unknown amount", async () => {
  const spare = await modelThat(() => complete("Done."));
  const more = { profile: { fallback: "spare/m" }, endpoints: { spare: { url: spare.url } } };
  const board = await withAgent(() => ({ status: 404 }), more);
  const { measures, models } = await board.api.getReport({ id: (await board.runCard()).swarmId });
  expect([measures, models]).toMatchObject([
    { usd: null, peakBytes: null },
    [{ name: "spare/m", fallbacks: 1, usd: null }],
  ]);
});

test("memory is that of each run's whole tree, and a cancel is seen to leave nothing", async () => {
  const board = await serveHere({});
  const cards = [
    { key: "large", run: `${hog(60)} & ${hog(60)} & wait` },
    { key: "small", run: hog(30) },
  ];
  const { id } = await board.start({ profile: undefined, cards });
  const peaks = async () => (await board.api.getTimeline({ id })).runs.map(({ peakBytes }) => peakBytes / MIB);
  await eventually(async () => peaks().then(([large, small]) => large > 170 && small > 50)).toBe(true);
  await board.api.cancelSwarm({ id });
  await eventually(async () => (await board.api.getReport({ id })).measures.cancellation).toMatchObject({
    runs: 2,
    clean: true,
  });
  const { measures, largestRun } = await board.api.getReport({ id });
  expect(largestRun.key).toBe("large");
  expect(measures.peakBytes).toBeGreaterThan(largestRun.peakBytes);
  expect((await board.api.getTimeline({ id })).runs.map(kindsOf)).toEqual([["tool"], ["tool"]]);
});

test("the note on the built-in agent's memory counts all its runs, also those that started no process", async () => {
  const board = await withAgent(() => complete("Thought."));
  const { id } = await board.start({ cards: [{ prompt: "Think." }, { run: hog(1) }] });
  await eventually(async () => (await board.api.getReport({ id })).caveats).toEqual([
    expect.stringContaining("1 run used the built-in agent"),
  ]);
});

test("a token that sees only some of the cards is refused a report", async () => {
  const board = await serveHere({ profiles: { agent: { command: "true" } } });
  const { id } = await board.run({ cards: [{ prompt: "Seen." }, { run: "true" }] });
  const { token } = await board.api.createToken({ name: "narrow", role: "reviewer", profiles: ["agent"] });
  for (const route of ["report", "timeline"]) {
    const response = await fetch(`${board.server.url}/api/swarms/${id}/${route}`, {
      headers: { Authorization: `Bearer ${token}` },
    });
    expect([response.status, await response.text()]).toEqual([403, expect.stringContaining("only some")]);
  }
});

test("`muster report` gives the latest swarm's in the terminal, as JSON and as Markdown", async () => {
  const user = newUser();
  const server = await user.serve();
  const report = (...args) => user.muster(["report", ...args]).ended;
  expect((await report()).stderr).toContain("no swarm to report on");
  const cards = [
    { key: "checked", run: "printf '\\033]0;title\\007<b>fine</b>'", check: "true" },
    { key: "claimed", run: "echo trust me" },
    { key: "broken", run: "echo oops >&2; exit 3", attempts: 1, after: "checked" },
  ];
  const { id } = await server.run({ title: "Nightly", cards });
  const [plain, json, markdown, both] = await Promise.all([
    report(),
    report(id, "--json"),
    report("broken", "--markdown"),
    report("--json", "--markdown"),
  ]);
  expect(plain.stdout).toMatch(
    /Nightly.*\nFailed after .*: 2 of 3 cards done \(1 verified\) and 1 failed\.\nStarted .*\n\nNeeds a person\n {2}broken .*oops\n\nVerified\n.*\(passed "true"\) <b>fine<\/b>\n\nDone\n.*trust me\n/,
  );
  expect(plain.stdout).toMatch(/Tokens and cost +unknown/);
  expect(JSON.parse(json.stdout)).toMatchObject({ swarm: { id }, retries: { runs: 1 } });
  expect(markdown.stdout).toMatch(/^# Nightly\n[\s\S]*\\<b\\>fine[\s\S]*## Critical path\n\n\| Clock \| At/);
  expect(both.code).toBe(2);
});

test("an agent program's tool call is tool time, less its wait for permission", async () => {
  const work = async (turn) => {
    const toolCall = { toolCallId: "one", kind: "execute", title: "Test", rawInput: { command: "npm test" } };
    await turn.tell("tool_call", toolCall);
    await turn.permission(toolCall);
    await turn.shell("sleep 0.01");
    await turn.tell("tool_call_update", { toolCallId: "one", status: "completed" });
    await turn.complete();
  };
  const board = await withProgram(work, { profile: { permissions: "edits" } });
  const { id, swarmId } = await board.runCard();
  await board.api.permitCard({ id, allow: true });
  await board.rested({ id });
  const [run] = (await board.api.getTimeline({ id: swarmId })).runs;
  expect(kindsOf(run).join()).toMatch(/^model,(tool,)?permission,tool,model$/);
  expect(await board.api.getReport({ id: swarmId })).toMatchObject({
    measures: { turns: null },
    caveats: expect.arrayContaining([expect.stringContaining("own login")]),
  });
});
