import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gate, prompts, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";

const calls = (...each) => ({ calls: each });
const BOARD_TOOLS = ["complete", "fail", "ask", "read_handoff"];

test("a plain answer is the summary, and the next card finds it in its prompt", async () => {
  const board = await withAgent(({ card }) => `answer to ${card}`);
  const { cards } = await board.run({
    goal: "Find out.",
    cards: [...prompts(1), { key: "next", prompt: "Go on", after: "c1" }],
  });
  expect(cards.map(({ handoff }) => handoff.summary)).toEqual(["answer to c1", "answer to Go on"]);
  expect(board.model.requests[1].briefing).toMatch(/Find out\.[\s\S]*From c1\n\nanswer to c1/);
});

test("it works with its tools, and hands off data and artifacts", async () => {
  const script = inTurns(
    {
      thought: "A file is wanted.",
      text: "Writing it.",
      calls: [call("write", { path: "notes.md", content: "hi" }), call("read", { path: "notes.md" })],
    },
    complete("Wrote it.", { artifacts: ["missing.md"] }),
    complete("Wrote it.", { data: { lines: 1 }, artifacts: ["notes.md"] }),
  );
  const board = await withAgent(script, { profile: { tools: ["read", "write"] } });
  const card = await board.runCard();
  expect(card.handoff).toMatchObject({ summary: "Wrote it.", data: { lines: 1 } });
  expect(readFileSync(card.handoff.artifacts[0], "utf8")).toBe("hi");
  expect(board.model.requests[2].results).toEqual([
    expect.any(String),
    expect.stringContaining("hi"),
    expect.stringContaining("does not exist"),
  ]);

  const shown = (await board.transcript(card)).map(({ kind, call }) => call?.status ?? kind);
  expect(shown.join(" ")).toBe("thought text running done running done running failed running done");
});

test.each([
  [[], BOARD_TOOLS],
  [undefined, [...BOARD_TOOLS, "read", "list", "search", "read_output"]],
])("with tools: %j it is offered %j, and can call no other", async (tools, offered) => {
  const board = await withAgent(inTurns(calls(call("shell", { command: "touch oops" })), "ok"), { profile: { tools } });
  await board.runCard();
  expect(board.model.requests[0].tools).toEqual(offered);
  expect(board.model.requests[1].last).toContain('No tool "shell"');
});

test("a prompt replaces the persona and never the briefing, and constraints go ahead of the card's text", async () => {
  const board = await withAgent(() => "ok", { profile: { prompt: "You are a pirate.", constraints: "Cite sources." } });
  await board.runCard({ title: "Find it", prompt: "Find the treasure." });
  const [{ body, briefing }] = board.model.requests;
  expect(body.messages[0].content).toMatch(/^You are a pirate\.[\s\S]*call complete/);
  expect(briefing).toMatch(/Cite sources\.[\s\S]*Find the treasure\./);
});

test("each request begins with the one before", async () => {
  const board = await withAgent(inTurns(calls(call("list")), calls(call("list")), "ok"));
  await board.runCard();
  const [, second, third] = board.model.requests.map(({ body }) => body);
  expect(third.messages.slice(0, second.messages.length)).toEqual(second.messages);
  expect(third.tools).toEqual(second.tools);
});

test("independent calls run together", async () => {
  const meet = (own, other) => call("shell", { command: `touch ${own}; until [ -e ${other} ]; do sleep 0.02; done` });
  const board = await withAgent(inTurns(calls(meet("a", "b"), meet("b", "a")), "met"), {
    profile: { tools: ["shell"] },
  });
  expect((await board.runCard()).handoff.summary).toBe("met");
});

test("the limit on tools binds across workers", async () => {
  const alone = call("shell", { command: "mkdir held || echo overlap >> log; sleep 0.1; rmdir held; echo ran >> log" });
  const board = await withAgent(inTurns(calls(alone, alone), "ok"), {
    profile: { tools: ["shell"] },
    limits: { tools: 1 },
  });
  await board.run({ cards: prompts(3) });
  expect(readFileSync(join(board.dir, "log"), "utf8")).toBe("ran\n".repeat(6));
});

test("a malformed call is answered with how to correct it", async () => {
  const board = await withAgent(inTurns(calls(call("read", '{"path": "a'), call("complete", { sumary: "x" })), "ok"));
  await board.runCard();
  expect(board.model.requests[1].results).toEqual([
    expect.stringContaining("not a whole JSON"),
    expect.stringContaining('Did you mean "summary"?'),
  ]);
});

test("a warning comes before the last turn, and a card that ignores it fails", async () => {
  const board = await withAgent(() => calls(call("list")), { profile: { maxTurns: "3", attempts: 1 } });
  expect((await board.runCard()).error).toContain("all 3 turns");
  expect(board.model.requests.map(({ last }) => last.includes("last turn"))).toEqual([false, false, true]);
});

test("fail is final, and releases nothing", async () => {
  const board = await withAgent(() => calls(call("fail", { reason: "The claim is false." })));
  const { cards } = await board.run({ cards: [...prompts(1), { run: "true", after: "c1" }] });
  expect(cards).toMatchObject([{ status: "failed", error: "The claim is false.", attempts: 1 }, { status: "queued" }]);
});

test.each([
  [{ text: "" }, "empty"],
  [{ text: "half an ans", finish: "length" }, "cut off"],
])("the answer %j is never taken for a result", async (reply, error) => {
  const board = await withAgent(() => reply, { profile: { attempts: 1 } });
  expect((await board.runCard()).error).toContain(error);
});

test("ask frees the worker, and the answer resumes the same conversation, across a restart", async () => {
  const asker = inTurns(calls(call("list")), calls(call("ask", { question: "Which region?" })), ({ last }) =>
    complete(last),
  );
  const board = await withAgent((request) => (request.card === "c1" ? asker(request) : "ok"), {
    limits: { workers: 1 },
  });
  const swarm = await board.run({ cards: prompts(2) });
  expect(swarm).toMatchObject({
    status: "needs_you",
    cards: [{ waitingOn: { kind: "answer", text: "Which region?" } }, { status: "done" }],
  });

  await board.restart();
  await board.api.answerCard({ id: swarm.cards[0].id, text: "Europe" });
  expect(await board.rested(swarm.cards[0])).toMatchObject({
    attempts: 1,
    handoff: { summary: expect.stringContaining("Europe") },
  });
  expect(board.model.requests.filter(({ card }) => card === "c1").map(({ turn }) => turn)).toEqual([0, 1, 2]);
});

test.each([
  ["an answer", "too soon"],
  ["a call of complete", complete("too soon")],
])("a person can steer a running agent, and %s does not get past their words", async (_, early) => {
  const held = gate();
  const board = await withAgent(inTurns(held.before(early), ({ last }) => complete(last)));
  const card = await board.startCard();
  await held.reached;
  await board.api.steerCard({ id: card.id, text: "Use Postgres." });
  held.open();
  expect((await board.rested(card)).handoff.summary).toContain("Use Postgres.");
  expect(await board.transcript(card)).toContainEqual(
    expect.objectContaining({ kind: "feedback", text: "Use Postgres.", from: { role: "owner", name: "owner" } }),
  );
});

test("the words of two turns with nothing between them are two paragraphs", async () => {
  const board = await withAgent(inTurns({ text: "First turn", finish: "length" }, "Second turn."));
  const card = await board.startCard();
  await board.rested(card);
  expect((await board.transcript(card)).map(({ text }) => text).join("")).toBe("First turn\n\nSecond turn.");
});

test("an interrupted run carries on where it was, and a failed attempt starts afresh", async () => {
  const held = gate();
  const board = await withAgent(inTurns(calls(call("list")), held.before({ status: 400 })));
  const card = await board.startCard();
  await held.reached;
  await board.server.close();
  held.open();
  await board.boot();
  await board.rested(card);
  expect(board.model.requests.map(({ turn }) => turn)).toEqual([0, 1, 1, 0, 1]);
  expect(board.model.requests[3].briefing).toContain("Earlier attempts that failed");
});

test("long output is cut, and the rest can be read", async () => {
  const readOn = ({ last }) => calls(call("read_output", { id: /id "(\w+)"/.exec(last)[1], offset: 50_000 }));
  const board = await withAgent(inTurns(calls(call("shell", { command: "cat big" })), readOn, "ok"), {
    profile: { tools: ["shell"] },
  });
  writeFileSync(join(board.dir, "big"), `start${"x".repeat(55_000)}needle${"x".repeat(55_000)}end`);
  await board.runCard();
  const [cut, page] = board.model.requests[2].results;
  expect(cut.length).toBeLessThan(21_000);
  expect(cut).toMatch(/start[\s\S]*left out[\s\S]*end/);
  expect([cut, page].map((text) => text.includes("needle"))).toEqual([false, true]);
});

test("50 handoffs of 100 KB make a prompt that fits the context, and the rest can be read", async () => {
  const script = inTurns(calls(call("read_handoff", { from: "c50", offset: 99_000 })), ({ last }) => last.slice(-5));
  const board = await withAgent(script, { endpoint: { models: { m: { context: 8192 } } } });
  const inputs = prompts(50, { run: "head -c 100000 /dev/zero | tr '\\0' x; echo $MUSTER_CARD" });
  const { cards } = await board.run({ phases: [{ cards: inputs }, { cards: [{ prompt: "Sum up." }] }] });
  expect(cards.at(-1).handoff.summary).toBe("xxc50");
  const [first] = board.model.requests;
  expect(JSON.stringify(first.body).length).toBeLessThan(8192 * 3.5);
  expect(first.briefing.match(/## From/g)).toHaveLength(50);
});

test.each([
  ["is configured", { models: { m: { context: 8000 } } }],
  ["only the server knows", {}],
])("a long history is shortened to a context that %s", async (_, endpoint) => {
  const tooLong = { status: 400, error: { code: "context_length_exceeded" } };
  let answered = 0;
  const script = ({ body }) => {
    if (JSON.stringify(body).length > 8000 * 3.5) return tooLong;
    return ++answered < 15 ? calls(call("read", { path: "page" })) : "made it";
  };
  const board = await withAgent(script, { endpoint });
  writeFileSync(join(board.dir, "page"), "some words here\n".repeat(250));
  expect(await board.runCard()).toMatchObject({ attempts: 1, handoff: { summary: "made it" } });
  expect(board.model.requests.length === answered).toBe("models" in endpoint);
  expect(board.model.requests.at(-1).briefing).toContain("Do it.");
});

test("a request that can be made no shorter fails with the provider's words", async () => {
  const board = await withAgent(() => ({ status: 400, error: { message: "prompt is too long" } }), {
    profile: { attempts: 1 },
  });
  expect((await board.runCard()).error).toContain("prompt is too long");
});
