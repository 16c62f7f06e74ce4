import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { CALL_MS } from "../../lib/runners/acp/turn";
import { inPrompts, withProgram } from "../support/acp-agent";
import { gate, withAgent } from "../support/agents";
import { call, complete, inTurns } from "../support/model-server";
import { eventually, until } from "../support/server";
import { VirtualClock } from "../support/virtual-clock";

const delegating = { tools: ["delegate"], description: "Leads the work." };
const tasks = (...prompts) => prompts.map((prompt) => ({ prompt }));
const delegate = (...prompts) => ({ calls: [call("delegate", { tasks: tasks(...prompts) })] });
const LEAD = { prompt: "lead" };
const byCard = (scripts) => (request) => (scripts[request.card] ?? (() => `answer of ${request.card}`))(request);
const textOf = ({ body }) => JSON.stringify(body.messages);

describe("the built-in agent", () => {
  test("goes on while its children work, and is given their results between turns", async () => {
    const child = gate();
    const lead = inTurns(delegate("x", "y"), () => child.open() ?? "I will wait.", complete("All in."));
    const board = await withAgent(byCard({ lead, x: child.before("answer of x") }), { profile: delegating });
    expect((await board.runCard(LEAD)).handoff.summary).toBe("All in.");
    const [first, second, last] = board.model.requests.filter(({ card }) => card === "lead");
    expect(JSON.stringify(first.body.tools)).toMatch(/in the background.*- agent: Leads the work\./);
    expect(second.results[0]).toContain("no results yet");
    expect(
      textOf(last)
        .match(/answer of [xy]/g)
        .sort(),
    ).toEqual(["answer of x", "answer of y"]);
  });

  test("cannot complete with results unread", async () => {
    const lead = inTurns({ calls: [...delegate("x").calls, ...complete("Too soon.").calls] }, complete("Read."));
    const board = await withAgent(byCard({ lead }), { profile: delegating, limits: { workers: 1 } });
    expect((await board.runCard(LEAD)).handoff.summary).toBe("Read.");
    expect(board.model.requests.at(-1).results[1]).toMatch(/Not recorded[\s\S]*answer of x/);
  });

  test("makes no request under the sequential policy until the batch is over", async () => {
    const lead = inTurns(delegate("x", "y", "z"), complete("Done."));
    const board = await withAgent(byCard({ lead }), { profile: delegating, delegation: { sequential: true } });
    await board.runCard(LEAD);
    expect(board.model.requests.map(({ card }) => card)).toEqual(["lead", "x", "y", "z", "lead"]);
    expect(board.model.peak).toBe(1);
    expect(board.model.requests.at(-1).results[0].match(/answer of ./g)).toEqual([
      "answer of x",
      "answer of y",
      "answer of z",
    ]);
  });

  test("stays silent under that policy across a restart", async () => {
    const child = gate();
    const lead = inTurns(delegate("x", "y"), complete("Done."));
    const script = byCard({ lead, x: child.before("answer of x") });
    const board = await withAgent(script, { profile: delegating, delegation: { sequential: true } });
    const card = await board.startCard(LEAD);
    await child.reached;
    await board.restart();
    child.open();
    expect((await board.rested(card)).children).toHaveLength(2);
    expect(board.model.requests.map(({ card }) => card)).toEqual(["lead", "x", "x", "y", "lead"]);
    expect(board.model.requests.at(-1).last).toMatch(/answer of x[\s\S]*answer of y/);
  });

  test("nests with one worker, one tool and one request, and is not offered the tool at the limit of depth", async () => {
    const relay = (next) =>
      inTurns(
        delegate(next),
        (request) => /answer of \w+/.exec(textOf(request))?.[0] ?? "Waiting.",
        ({ last }) => /answer of \w+/.exec(last)[0],
      );
    const config = { profile: delegating, limits: { workers: 1, tools: 1 }, endpoint: { requests: 1 } };
    const board = await withAgent(byCard({ lead: relay("middle"), middle: relay("leaf") }), config);
    expect((await board.runCard(LEAD)).handoff.summary).toBe("answer of leaf");
    expect(board.model.requests.find(({ card }) => card === "leaf").tools).not.toContain("delegate");
  });

  test("whose shell waits for a child leaves it the only tool slot, and then takes that back", async () => {
    const shell = (command) => ({ calls: [call("shell", { command })] });
    const lead = inTurns(
      shell(`muster add --key leaf leaf >/dev/null && muster wait leaf && touch back && ${until("go")}`),
      ({ last }) => complete(last),
    );
    const leaf = inTurns(shell("echo forty-two"), ({ last }) => complete(last));
    const config = { profile: { tools: ["shell", "delegate"] }, limits: { workers: 1, tools: 1 } };
    const board = await withAgent(byCard({ lead, leaf }), config);
    const ended = board.runCard(LEAD);
    await eventually(() => existsSync(join(board.dir, "back"))).toBe(true);
    expect((await board.api.getStatus({})).tools.busy).toBe(1);
    writeFileSync(join(board.dir, "go"), "");
    expect((await ended).handoff.summary).toContain("forty-two");
    expect((await board.api.getStatus({})).tools.busy).toBe(0);
  });

  test("gets one turn past its last to read results, and no more by delegating again", async () => {
    const board = await withAgent(byCard({ lead: () => delegate("x") }), {
      profile: { ...delegating, maxTurns: 2, attempts: 1 },
      delegation: { maxCards: 6 },
    });
    expect((await board.runCard(LEAD)).error).toContain("used all 2 turns");
    expect(board.model.requests.filter(({ card }) => card === "lead")).toHaveLength(3);
  });

  test("that is told to try a failed task again has it done again", async () => {
    const lead = inTurns(delegate("x"), { calls: [call("ask", { question: "Again?" })] }, delegate("x"), ({ last }) =>
      complete(last),
    );
    const replies = [{ calls: [call("fail", { reason: "No luck." })] }, "answer of x"];
    const board = await withAgent(byCard({ lead, x: () => replies.shift() }), {
      profile: delegating,
      delegation: { sequential: true },
    });
    const { id } = await board.runCard(LEAD);
    await board.api.answerCard({ id, text: "Yes." });
    expect((await board.rested({ id })).handoff.summary).toContain("answer of x");
  });

  test("reads the rest of a long result on request", async () => {
    const lead = inTurns(
      delegate("x"),
      { calls: [call("read_handoff", { from: "task-1", offset: 49_990 })] },
      complete("Done."),
    );
    const script = byCard({ lead, x: () => complete(`${"a".repeat(50_000)}THE END`) });
    const board = await withAgent(script, { profile: delegating, delegation: { sequential: true } });
    await board.runCard(LEAD);
    const [cut, rest] = board.model.requests.at(-1).results;
    expect([cut, rest]).toEqual([expect.stringContaining("Call read_handoff"), "aaaaaaaaaaTHE END"]);
  });
});

describe("an agent program", () => {
  const hand = { command: `${until("go")}; echo "answer of $MUSTER_CARD"` };
  const order = { tasks: tasks("x", "y"), profile: "hand" };
  const release = (board) => writeFileSync(join(board.dir, "go"), "");
  const stageOf = (board, { id }) => expect.poll(async () => (await board.api.getCard({ id })).stage);

  test("that ends its turn is prompted with the results, and not reminded", async () => {
    const script = inPrompts(
      (turn) => turn.call("delegate", order).then(() => {}),
      (turn) => turn.complete(turn.prompt),
    );
    const board = await withProgram(script, { profile: delegating, profiles: { hand }, limits: { workers: 1 } });
    release(board);
    const card = await board.runCard(LEAD);
    expect(card.handoff.summary).toMatch(/answer of task-1[\s\S]*answer of task-2/);
    expect(JSON.stringify(await board.transcript(card))).not.toContain("reminded");
  });

  test("gets quick results in the call itself under the sequential policy", async () => {
    const script = async (turn) => void (await turn.complete((await turn.call("delegate", order)).text));
    const board = await withProgram(script, {
      profile: delegating,
      profiles: { hand },
      delegation: { sequential: true },
    });
    release(board);
    expect((await board.runCard(LEAD)).handoff.summary).toMatch(/answer of task-1[\s\S]*answer of task-2/);
    expect(board.agent.turns).toHaveLength(1);
  });

  test("has its turn ended before a call times out, and is prompted once, with no stall", async () => {
    const clock = new VirtualClock();
    let answer: Promise<{ text: string }> | undefined;
    const waitInCall = (turn) => {
      answer = turn.call("delegate", order);
      return turn.cancelled;
    };
    const script = inPrompts(waitInCall, (turn) => turn.complete(turn.prompt));
    const config = {
      profile: { ...delegating, stall: 60 },
      profiles: { hand },
      delegation: { sequential: true },
      clock,
    };
    const board = await withProgram(script, config);
    const card = await board.startCard(LEAD);
    await stageOf(board, card).toBe("waiting");
    await clock.advance(CALL_MS);
    expect((await answer).text).toContain("still running");
    await clock.advance(30 * 60_000);
    release(board);
    const { handoff, runs } = await board.rested(card);
    expect(handoff.summary).toMatch(/answer of task-1[\s\S]*answer of task-2/);
    expect([runs.length, board.agent.turns.length]).toEqual([1, 2]);
  });
});
