import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { RequestError } from "@agentclientprotocol/sdk/unstable";
import { expect, test } from "vitest";
import { PRESETS } from "../../lib/runners/acp/presets";
import { findProgram } from "../../lib/system/find-program";
import { withProgram } from "../support/acp-agent";
import { serveHere } from "../support/agents";
import { pidOutside } from "../support/pids";
import { DAEMON, eventually, living } from "../support/server";
import { tempDir } from "../support/temp";

const complete = (turn) => turn.complete();
const requestsOf = ({ agent }, wanted) => agent.requests.filter(({ method }) => method === wanted).map((r) => r.params);

test.each(Object.entries(PRESETS))("a missing %s is given its install command", async (agent, preset) => {
  const [PATH, bwrap] = [tempDir(), findProgram("bwrap", "/", process.env)];
  if (bwrap) symlinkSync(bwrap, join(PATH, "bwrap"));
  const board = await serveHere({ profiles: { agent: { agent } } }, { PATH });
  expect(await board.runCard()).toMatchObject({
    status: "blocked",
    waitingOn: { kind: "attention", text: expect.stringContaining(`npm install -g ${preset.package}`) },
  });
});

test("any other missing program is named", async () => {
  const board = await serveHere({ profiles: { agent: { acp: ["no-such-agent", "--acp"] } } });
  expect((await board.runCard()).waitingOn.text).toContain('"no-such-agent" is not installed');
});

test("a program that dies fails the attempt with its last words", async () => {
  const acp = ["sh", "-c", "echo Usage: agent; echo unknown option --acp >&2; exit 2"];
  const board = await serveHere({ profiles: { agent: { acp, attempts: 1 } } });
  expect((await board.runCard()).error).toMatch(/exit code 2.*\nunknown option --acp/);
});

test("a program that never answers is stopped at its stall limit", async () => {
  const board = await serveHere({ profiles: { agent: { acp: ["sleep", "600"], attempts: 1, stall: 0.2 } } });
  expect((await board.runCard()).error).toContain("It stalled");
});

test("a program that speaks another version of ACP waits for a person", async () => {
  const board = await withProgram(complete, { handlers: { initialize: () => ({ protocolVersion: 99 }) } });
  expect((await board.runCard()).waitingOn).toMatchObject({
    kind: "attention",
    text: expect.stringContaining("speaks ACP 99"),
  });
});

test.each([
  ["claude", "edits", "default"],
  ["codex", "edits", "read-only"],
  ["codex", "all", "agent-full-access"],
  ["gemini", "ask", "default"],
])("%s with permissions: %s is put in the mode %s", async (agent, permissions, modeId) => {
  const board = await withProgram(complete, { profile: { agent, permissions } });
  await board.runCard();
  expect(requestsOf(board, "session/set_mode")).toMatchObject([{ modeId }]);
});

test("a program that refuses the mode in which it asks is given no prompt", async () => {
  const handlers = { "session/set_mode": () => Promise.reject(RequestError.invalidParams()) };
  const board = await withProgram(complete, { profile: { agent: "claude" }, handlers });
  expect((await board.runCard()).waitingOn.text).toContain('refused the mode "default"');
  expect(board.agent.turns).toEqual([]);
});

test("a card chooses among the program's own models, and a wrong one gets the list", async () => {
  const options = ["small", "large"].map((value) => ({ value, name: value }));
  const configOptions = [{ id: "m", name: "Model", category: "model", type: "select", currentValue: "small", options }];
  const handlers = {
    "session/new": () => ({ sessionId: crypto.randomUUID(), configOptions }),
    "session/set_config_option": ({ value }) =>
      value === "large" ? { configOptions } : Promise.reject(RequestError.invalidParams()),
  };
  const board = await withProgram((turn) => turn.say("On it.").then(() => turn.complete()), { handlers });
  expect(await board.runCard()).toMatchObject({ status: "done", model: "small" });
  expect(await board.runCard({ model: "large" })).toMatchObject({ status: "done", model: "large" });
  expect((await board.runCard({ model: "huge" })).waitingOn.text).toMatch(/refused the model "huge".*small.*large/);
});

test("the persona goes in the system prompt where there is one, and never replaces the briefing", async () => {
  const profile = { prompt: "You are terse.", constraints: "Cite sources." };
  const plain = await withProgram(complete, { profile });
  await plain.runCard();
  expect(plain.agent.turns[0].prompt).toMatch(/^# Your role\n\nYou are terse\..*Cite sources\..*Do it\./s);

  const agentCapabilities = { mcpCapabilities: { http: true }, sessionCapabilities: { systemPrompt: {} } };
  const handlers = { initialize: () => ({ protocolVersion: 1, agentCapabilities }) };
  const instructed = await withProgram(complete, { profile, handlers });
  await instructed.runCard();
  expect(requestsOf(instructed, "session/new")[0].systemPrompt.content[0].text).toContain("You are terse.");
  expect(instructed.agent.turns[0].prompt).toMatch(/^(?!.*terse).*Do it\./s);
});

test.each([
  ["is cancelled", (board, { id }) => board.api.cancelCard({ id })],
  ["is done", (board) => board.agent.turns[0].complete().then(board.agent.turns[0].cancel)],
])("a daemon that the agent started is gone once its card %s", async (_, end) => {
  const pids = [];
  const board = await withProgram(async (turn) => {
    const { output } = await turn.shell(DAEMON);
    pids.push(turn.pid, pidOutside(Number(output), turn.namespace));
    await turn.cancelled;
  });
  const card = await board.startCard();
  await eventually(() => living(pids)).toHaveLength(2);
  await end(board, card);
  await board.rested(card);
  expect(await living(pids)).toEqual([]);
});
