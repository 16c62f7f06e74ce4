import { RequestError } from "@agentclientprotocol/sdk/unstable";
import { expect, test } from "vitest";
import { agentThat, inPrompts, withProgram } from "../support/acp-agent";
import { gate, prompts, serveHere } from "../support/agents";
import { eventually } from "../support/server";
import { VirtualClock } from "../support/virtual-clock";

const MINUTE = 60_000;
const usage = { inputTokens: 600, cachedReadTokens: 400, outputTokens: 50, totalTokens: 1050 };
const context = { used: 1000, size: 200_000 };

/** Takes a step, and reports the turn's tokens and the session's cost so far. */
const costing = (amount, step) => async (turn) => {
  await step?.(turn);
  await turn.tell("usage_update", { ...context, cost: { amount, currency: "USD" } });
  return { usage };
};
const complete = (turn) => turn.complete();

/** Waits until every card that has not ended is deferred to this time. */
const deferredUntil = (board, { id }, until) =>
  eventually(async () => {
    const { cards } = await board.api.getSwarm({ id });
    const open = cards.filter(({ status }) => status !== "done");
    return [...new Set(open.map(({ waitingOn }) => waitingOn?.kind === "deferred" && waitingOn.until))];
  }).toEqual([until]);

test("a card is charged what its program reports, once, across turns and resumed runs", async () => {
  const ask = (turn) => turn.call("ask", { question: "Which?" });
  const board = await withProgram(inPrompts(costing(0.25), costing(0.5, ask), costing(2, complete)));
  const card = await board.runCard();
  await board.api.answerCard({ id: card.id, text: "That one." });
  expect((await board.rested(card)).usage).toEqual({
    inputTokens: 3000,
    outputTokens: 150,
    cachedTokens: 1200,
    usd: 2,
  });
});

test("a program that reports nothing is charged an estimate, at an unknown cost", async () => {
  const board = await withProgram((turn) => turn.say("word ".repeat(700)).then(() => turn.complete()));
  expect((await board.runCard()).usage).toMatchObject({ outputTokens: 1000, usd: null });
});

test.each([
  [{ tokens: 600 }, { tokens: 5000 }],
  [{ usd: 0.2 }, { usd: 5 }],
])("a card that has spent its budget of %o is not prompted again until it is raised", async (budget, raised) => {
  const board = await withProgram(inPrompts(costing(0.25), costing(0.5, complete)), { profile: { budget } });
  const card = await board.runCard();
  expect([card.waitingOn.kind, board.agent.turns.length]).toEqual(["budget", 1]);
  await board.api.setCardBudget({ id: card.id, ...raised });
  expect(await board.rested(card)).toMatchObject({ status: "done", attempts: 1, usage: { usd: 0.5 } });
});

test("a swarm that has spent its budget keeps what is done, and starts no further program", async () => {
  const board = await withProgram(costing(0.75, complete), { profile: { workers: 1 } });
  const { status, cards } = await board.run({ budget: { usd: 1 }, cards: prompts(3) });
  expect([status, ...cards.map((card) => card.status)]).toEqual(["needs_you", "done", "done", "blocked"]);
  expect(board.agent.turns).toHaveLength(2);
});

test("a usage limit at 2 am rests every profile on the login, and the swarm finishes unaided", async () => {
  const clock = new VirtualClock();
  await clock.advance(120 * MINUTE);
  const resetsAt = clock.now() + 180 * MINUTE;
  const agent = await agentThat(async (turn) => {
    if (clock.now() >= resetsAt) return turn.complete((await turn.shell(`cat ${turn.card}.txt || true`)).output);
    await turn.tell("tool_call", { toolCallId: "1", title: "Write" });
    await turn.shell(`echo half done > ${turn.card}.txt`);
    const _meta = { "_claude/rateLimit": { status: "rejected", resetsAt: resetsAt / 1000 } };
    await turn.tell("usage_update", { ...context, _meta });
    throw RequestError.internalError({ errorKind: "rate_limit" }, "You've hit your limit");
  });
  const other = await agentThat(complete);
  const claude = { agent: "claude", acp: agent.acp, attempts: 1 };
  const profiles = { agent: claude, reviewer: claude, codex: { agent: "codex", acp: other.acp } };
  const board = await serveHere({ limits: { workers: 1 }, profiles }, {}, clock);
  const swarm = await board.start({
    cards: [...prompts(3), { prompt: "Review.", profile: "reviewer" }, { prompt: "Go on.", profile: "codex" }],
  });

  await deferredUntil(board, swarm, resetsAt);
  expect([agent.turns.length, other.turns.length]).toEqual([1, 1]);
  const resting = await board.api.getSwarm({ id: swarm.id });
  expect([resting.status, resting.cards[3].waitingOn.text]).toEqual(["running", expect.stringMatching(/usage limit/)]);

  await clock.advance(180 * MINUTE);
  const { status, cards } = await board.settled(swarm);
  expect([status, ...cards.map(({ attempts }) => attempts)]).toEqual(["done", 1, 1, 1, 1, 1]);
  expect(cards[0].handoff.summary).toBe("half done");
  const [before, after] = agent.turns.filter(({ card }) => card === "c1");
  expect(after.sessionId).toBe(before.sessionId);
});

test.each([
  ["an expired login", RequestError.authRequired(), "not signed in"],
  ["a limit with no reset", RequestError.internalError({ codexErrorInfo: "usageLimitExceeded" }), "usage limit"],
])("%s is probed by one card every 15 minutes", async (_, error, words) => {
  const clock = new VirtualClock();
  const board = await withProgram(() => Promise.reject(error), { clock, profile: { attempts: 1 } });
  const swarm = await board.start({ cards: prompts(3) });
  await deferredUntil(board, swarm, clock.now() + 15 * MINUTE);
  expect((await board.api.getCard({ id: swarm.cards[0].id })).waitingOn.text).toContain(words);

  const turns = board.agent.turns.length;
  await clock.advance(15 * MINUTE);
  await deferredUntil(board, swarm, clock.now() + 15 * MINUTE);
  expect(board.agent.turns).toHaveLength(turns + 1);

  // The others start as soon as the probe shows signs of a model, and not only when its card is done.
  const working = gate();
  board.agent.script = async (turn) => {
    await turn.tell("tool_call", { toolCallId: "1", title: "Read" });
    await working.before()();
    await turn.complete();
  };
  await clock.advance(15 * MINUTE);
  await eventually(() => board.agent.turns).toHaveLength(turns + 4);
  working.open();
  expect((await board.settled(swarm)).cards).toMatchObject(Array(3).fill({ status: "done", attempts: 1 }));
});

test("a login that is missing from the start defers the card too", async () => {
  const handlers = { "session/new": () => Promise.reject(RequestError.authRequired()) };
  const clock = new VirtualClock();
  const board = await withProgram(complete, { handlers, clock });
  await deferredUntil(board, await board.start({ cards: prompts(1) }), clock.now() + 15 * MINUTE);
});

test("an error that only speaks of a limit rests nothing", async () => {
  const error = RequestError.internalError({ details: "429: usage limit reached" });
  const board = await withProgram(() => Promise.reject(error), { profile: { attempts: 1 } });
  expect((await board.runCard()).status).toBe("failed");
});

test.each([
  [503, "deferred"],
  [null, "deferred"],
  [404, "failed"],
])("a turn that Codex ends after retrying status %s in vain is %s", async (httpStatusCode, outcome) => {
  const codexErrorInfo = { responseStreamDisconnected: { httpStatusCode } };
  const work = async (turn) => {
    const tell = (codex) => turn.tell("session_info_update", { _meta: { codex } });
    await tell({ error: { codexErrorInfo, additionalDetails: "It is down.", willRetry: true } });
    await tell({ threadStatus: { type: "systemError" } });
    await turn.say("It is down.");
  };
  const board = await withProgram(work, { clock: new VirtualClock(), profile: { agent: "codex" } });
  const { id } = await board.startCard();
  const detail = expect.stringContaining("It is down.");
  await eventually(async () => (await board.api.getCard({ id })).runs).toMatchObject([{ outcome, detail }]);
});

test("a weekly limit is waited out, and a person can try a card before then", async () => {
  const clock = new VirtualClock();
  const resetsAt = clock.now() + 7 * 24 * 60 * MINUTE;
  const limit = RequestError.internalError({ codexErrorInfo: "usageLimitExceeded", resetsAt: resetsAt / 1000 });
  const board = await withProgram(() => Promise.reject(limit), { clock, profile: { attempts: 1 } });
  const swarm = await board.start({ cards: prompts(2) });
  await deferredUntil(board, swarm, resetsAt);

  board.agent.script = complete;
  await board.api.retryCard({ id: swarm.cards[0].id });
  expect((await board.rested(swarm.cards[0])).status).toBe("done");
  await clock.advance(resetsAt - clock.now());
  expect((await board.settled(swarm)).status).toBe("done");
});
