import { RequestError } from "@agentclientprotocol/sdk/unstable";
import { expect, test } from "vitest";
import { CANCEL_MS, LEAVE_TAKING_MS } from "../../lib/runners/acp/turn";
import { inPrompts, withProgram } from "../support/acp-agent";
import { gate, prompts } from "../support/agents";
import { eventually, living } from "../support/server";
import { VirtualClock } from "../support/virtual-clock";

const once = { profile: { attempts: 1 } };
const forEver = () => new Promise(() => {});
const ask = (turn) => turn.call("ask", { question: "Which colour?" });
const complete = (turn) => turn.complete();

test("its words, thoughts, tool calls and plans stream into the transcript", async () => {
  const working = gate();
  const board = await withProgram(async (turn) => {
    await turn.tell("agent_thought_chunk", { content: { type: "text", text: "Hmm." } });
    await turn.say("I will look.");
    const steps = { Look: "completed", Mend: "pending" };
    const entries = Object.entries(steps).map(([content, status]) => ({ content, status, priority: "high" }));
    await turn.tell("plan", { entries });
    await turn.tell("tool_call", { toolCallId: "1", title: "List files", rawInput: { dir: "." } });
    await working.before()();
    const content = [{ type: "content", content: { type: "text", text: "a.txt" } }];
    await turn.tell("tool_call_update", { toolCallId: "1", status: "completed", content });
    await turn.tell("tool_call", { toolCallId: "2", title: "Never ends" });
    await turn.complete();
  });
  const card = await board.startCard();
  const call = { id: "1", input: '{"dir":"."}' };
  await eventually(() => board.transcript(card)).toMatchObject([
    { kind: "thought", text: "Hmm." },
    { kind: "text", text: "I will look." },
    { kind: "plan", text: "- [x] Look\n- [ ] Mend" },
    { kind: "tool", text: "List files", call: { ...call, status: "running" } },
  ]);
  working.open();
  await board.rested(card);
  expect((await board.transcript(card)).slice(4).map((entry) => entry.call)).toMatchObject([
    { ...call, status: "done", output: "a.txt" },
    { id: "2", status: "running" },
    { id: "2", status: "failed" },
  ]);
});

test("a turn that ends without `complete` is reminded once", async () => {
  const board = await withProgram(inPrompts((turn) => turn.say("All done!"), complete));
  expect(await board.runCard()).toMatchObject({ status: "done", attempts: 1 });
  expect(board.agent.turns[1].prompt).toContain("your card is still open");
});

test("a second such turn fails the attempt, whatever the agent says, with its last words", async () => {
  const board = await withProgram((turn) => turn.say("Success! 429 usage limit"), once);
  expect(await board.runCard()).toMatchObject({
    status: "failed",
    handoff: null,
    error: 'The agent stopped without calling "complete". Its last words: Success! 429 usage limit',
  });
  expect(board.agent.turns).toHaveLength(2);
});

test("a refusal is not reminded", async () => {
  const board = await withProgram(() => ({ stopReason: "refusal" }), once);
  expect((await board.runCard()).error).toContain("(refusal)");
  expect(board.agent.turns).toHaveLength(1);
});

test("a handoff stands although the program then crashes", async () => {
  const board = await withProgram((turn) => turn.complete().then(turn.exit).then(forEver));
  expect(await board.runCard()).toMatchObject({ status: "done", attempts: 1 });
});

test("a program that talks on after its handoff is cancelled, and then ended", async () => {
  const [clock, concluded] = [new VirtualClock(), gate()];
  const board = await withProgram((turn) => turn.complete().then(concluded.before()), { clock });
  const card = await board.startCard();
  await concluded.reached;
  await clock.advance(LEAVE_TAKING_MS);
  await board.agent.turns[0].cancelled;
  await clock.advance(CANCEL_MS);
  expect((await board.rested(card)).status).toBe("done");
  expect(await living([board.agent.turns[0].pid])).toEqual([]);
});

test("a silent agent is stopped after ten minutes, counted from its last word", async () => {
  const [clock, silent] = [new VirtualClock(), gate()];
  const board = await withProgram(
    (turn) =>
      silent
        .before()()
        .then(() => turn.cancelled),
    { ...once, clock },
  );
  const card = await board.startCard();
  await silent.reached;
  await clock.advance(599_000);
  await board.agent.turns[0].say("Still here.");
  await eventually(() => board.transcript(card)).toHaveLength(1);
  await clock.advance(599_000);
  expect(board.server.runtime.dispatcher.supervisor.jobOf(card.id)).toBeDefined();
  await clock.advance(1000);
  expect(await board.rested(card)).toMatchObject({
    status: "failed",
    error: expect.stringContaining("silent for 10 minutes"),
  });
  expect(await living([board.agent.turns[0].pid])).toEqual([]);
});

test.each([
  ["ends its turn", () => {}],
  ["reports the cancel as an error", () => Promise.reject(RequestError.internalError())],
])("steering cuts a turn short and is the next prompt, for an agent that %s", async (_, react) => {
  const board = await withProgram(inPrompts((turn) => turn.cancelled.then(react), complete));
  const card = await board.startCard();
  await eventually(() => board.agent.turns).toHaveLength(1);
  await board.api.steerCard({ id: card.id, text: "Use tabs." });
  expect(await board.rested(card)).toMatchObject({ status: "done", runs: [{ outcome: "handed_off" }] });
  expect(board.agent.turns[1].prompt).toContain("Use tabs.");
  expect(await board.transcript(card)).toMatchObject([{ kind: "feedback", text: "Use tabs." }]);
});

test("a handoff made with feedback unread is made again", async () => {
  const late = (turn) => turn.cancelled.then(() => turn.complete("With spaces."));
  const board = await withProgram(inPrompts(late, (turn) => turn.complete("With tabs.")));
  const card = await board.startCard();
  await eventually(() => board.agent.turns).toHaveLength(1);
  await board.api.steerCard({ id: card.id, text: "Use tabs." });
  expect((await board.rested(card)).handoff.summary).toBe("With tabs.");
});

test("`ask` frees the worker, and the answer resumes the same session after a restart", async () => {
  const board = await withProgram(inPrompts(ask, complete));
  const card = await board.runCard();
  expect(card.waitingOn).toMatchObject({ kind: "answer", text: expect.stringContaining("Which colour?") });
  expect(await living([board.agent.turns[0].pid])).toEqual([]);

  await board.restart();
  await board.api.answerCard({ id: card.id, text: "Blue." });
  expect(await board.rested(card)).toMatchObject({ status: "done", attempts: 1 });
  const [first, second] = board.agent.turns;
  expect(second).toMatchObject({ sessionId: first.sessionId, prompt: expect.stringContaining("Blue.") });
  expect(second.prompt).not.toContain("Do it.");
});

test("a loaded session's history is not written into the transcript again", async () => {
  const update = { sessionUpdate: "agent_message_chunk", content: { type: "text", text: "Old news." } };
  const handlers = {
    initialize: () => ({
      protocolVersion: 1,
      agentCapabilities: { loadSession: true, mcpCapabilities: { http: true } },
    }),
    "session/load": ({ sessionId }, client) => client.notify("session/update", { sessionId, update }).then(() => ({})),
  };
  const board = await withProgram(inPrompts(ask, complete), { handlers });
  const card = await board.runCard();
  await board.api.answerCard({ id: card.id, text: "Blue." });
  expect((await board.rested(card)).status).toBe("done");
  expect(JSON.stringify(await board.transcript(card))).not.toContain("Old news.");
});

test("a session that is gone is begun again, with the briefing, the question and the answer", async () => {
  const handlers = { "session/resume": () => Promise.reject(RequestError.resourceNotFound()) };
  const board = await withProgram((turn) => (turn.prompt.includes("Blue.") ? complete(turn) : ask(turn)), { handlers });
  const card = await board.runCard();
  await board.api.answerCard({ id: card.id, text: "Blue." });
  expect((await board.rested(card)).status).toBe("done");
  for (const part of ["Do it.", "Which colour?", "# Earlier work"]) expect(board.agent.turns[1].prompt).toContain(part);
});

test("three cards failing alike rest the profile, and leave the queue unburnt", async () => {
  const broken = () => Promise.reject(RequestError.internalError({ details: "The sandbox cannot start." }));
  const board = await withProgram(broken, { profile: { attempts: 1, workers: 1 } });
  const { status, cards } = await board.run({ cards: prompts(5) });
  expect([status, ...cards.map((card) => card.status)].join(" ")).toBe("needs_you failed failed failed queued queued");
  expect(cards[3].waitingOn).toMatchObject({ kind: "profile", profile: "agent" });
  expect(cards[0].error).toContain("The sandbox cannot start.");
});
