import { describe, expect, test } from "vitest";
import { perform } from "../../lib/server/perform";
import { card, openBoard } from "../support/board";

const profiles = { boss: { command: "true" }, hand: { command: "true", description: "Does small jobs." } };
const REPEATABLE = { profiles: { boss: { command: "true", attempts: 2 }, hand: { command: "true", attempts: 2 } } };
const task = (key, more = {}) => ({ key, prompt: `Do ${key}.`, profile: "hand", ...more });
const lead = card("lead", { profile: "boss" });

/** A swarm whose running cards can make calls with their own tokens. A call that waits goes on in the background. */
async function start(plan, config = {}) {
  const board = await openBoard({ profiles, ...config });
  const swarm = await board.start(plan);
  const send = (key, name, input, signal = new AbortController().signal) => {
    const actor = { role: "run", name: swarm.job(key).run.id };
    return perform(name, input, { ...board.runtime, actor, signal });
  };
  const quiet = async () => {
    for (let commit = 0; commit < 4; commit++) await board.settle();
  };
  const as = (...request) => send(...request).finally(quiet);
  return Object.assign(swarm, {
    as,
    delegate: (key, tasks, more = {}) => as(key, "delegate", { tasks, wait: 0, ...more }),
    async delegateAndWait(key, tasks, more = {}) {
      const call = { answer: send(key, "delegate", { tasks, ...more }), answered: false };
      call.answer.then(() => (call.answered = true)).catch(() => {});
      await quiet();
      return call;
    },
    child: async (key) => (await swarm.result()).cards.findLast((each) => each.key === key),
    busy: async () => (await board.api.getStatus()).workers.busy,
  });
}

describe("a batch", () => {
  test("becomes cards under its parent, which run side by side, separate calls included", async () => {
    const swarm = await start({ cards: [lead] });
    await swarm.delegate("lead", [task("a"), task("b")]);
    await swarm.delegate("lead", [task("c"), task("d", { after: "a" })]);
    expect(swarm.running()).toEqual(["a", "b", "c", "lead"]);
    expect(await swarm.child("d")).toMatchObject({ parent: "lead", phase: "Cards", after: ["a"] });
    await swarm.finish("a");
    expect(swarm.job("d").briefing.inputs).toMatchObject([{ from: "a", summary: "result of a" }]);
    expect((await swarm.card("lead")).children.map(({ key }) => key)).toEqual(["a", "b", "c", "d"]);
  });

  test("in sequence gives each task the result of the one before, and goes on past a failure", async () => {
    const swarm = await start({ cards: [lead] });
    await swarm.delegate("lead", [task("a"), task("b")], { mode: "sequential" });
    expect(swarm.running()).toEqual(["a", "lead"]);
    await swarm.fail("a");
    expect(swarm.job("b").briefing.inputs).toMatchObject([{ from: "a", status: "failed", summary: "a broke" }]);
  });

  test("is checked whole before any child exists", async () => {
    const swarm = await start({ cards: [lead] });
    const tasks = [task("a", { after: "b" }), task("b", { after: "a" }), task("c", { profile: "hnad" }), task("d")];
    const refusal = await swarm.delegate("lead", tasks).catch((error) => error);
    expect(refusal.message).toContain('tasks[2].profile  The task "c" names "hnad"');
    expect(refusal.message).toContain("Choose from boss and hand.");
    expect(refusal.message).toContain("a → b → a is a cycle");
    expect((await swarm.result()).cards).toHaveLength(1);
  });

  test("sent 20 times with one key is made once", async () => {
    const swarm = await start({ cards: [lead] });
    const sends = Array.from({ length: 20 }, () => swarm.delegate("lead", [task("a")], { idempotencyKey: "k" }));
    expect(new Set((await Promise.all(sends)).map(({ id }) => id)).size).toBe(1);
    expect((await swarm.result()).cards).toHaveLength(2);
  });

  test("gives three outcomes when one child of three hangs", async () => {
    const swarm = await start(
      { cards: [card("lead", { timeout: 30 })] },
      { profiles: { hand: { command: "x", timeout: 60 } } },
    );
    const call = await swarm.delegateAndWait("lead", [task("a"), task("b"), task("c")]);
    await swarm.finish("c", "a");
    expect(call.answered).toBe(false);
    await swarm.board.pass(60);
    const { status, results } = await call.answer;
    expect(status).toBe("failed");
    expect(results.map(({ summary }) => summary)).toEqual([
      "result of a",
      expect.stringMatching(/timed out/),
      "result of c",
    ]);
    await swarm.finish("lead");
    expect(await swarm.status()).toBe("done");
  });

  test("cancels a task that is stranded below a failure, so that its parent hears", async () => {
    const swarm = await start({ cards: [lead] });
    const call = await swarm.delegateAndWait("lead", [task("a"), task("b", { after: "a" })]);
    await swarm.fail("a");
    expect((await call.answer).results[1]).toMatchObject({
      status: "cancelled",
      summary: expect.stringContaining("a was not done"),
    });
  });
});

describe("a waiting parent", () => {
  test("holds no slot at any depth, and regains one ahead of new cards", async () => {
    const swarm = await start({ workers: 1, cards: [{ ...lead, priority: 1 }, card("other")] });
    const outer = await swarm.delegateAndWait("lead", [task("child")]);
    const inner = await swarm.delegateAndWait("child", [task("grandchild")]);
    expect([swarm.started(), await swarm.busy()]).toEqual([["lead", "child", "grandchild"], 1]);
    expect(await swarm.card("lead")).toMatchObject({ status: "running", stage: "waiting" });
    await swarm.finish("grandchild");
    expect((await inner.answer).results[0].summary).toBe("result of grandchild");
    await swarm.finish("child");
    expect((await outer.answer).results).toMatchObject([{ summary: "result of child" }]);
    expect(swarm.running()).toEqual(["lead"]);
    await swarm.finish("lead", "other");
    expect(await swarm.status()).toBe("done");
  });

  test("whose wait ends first is told so, with a handle, once it has a slot again", async () => {
    const swarm = await start({ cards: [lead] });
    const call = await swarm.delegateAndWait("lead", [task("a")], { wait: 5 });
    await swarm.board.pass(5);
    const { id, status, text } = await call.answer;
    expect([status, text, await swarm.busy()]).toEqual([
      "running",
      expect.stringContaining(`wait again with the id ${id}`),
      2,
    ]);
    await swarm.finish("a");
    expect(await swarm.as("lead", "getDelegation", { id })).toMatchObject({ status: "done" });
  });

  test("that hangs up on its wait is answered again only once it has a slot", async () => {
    const swarm = await start({ workers: 1, cards: [lead] });
    const { id } = await swarm.delegate("lead", [task("a")]);
    const hangUp = new AbortController();
    const first = swarm.as("lead", "getDelegation", { id, wait: 60 }, hangUp.signal);
    await expect.poll(() => swarm.running()).toContain("a");
    hangUp.abort();
    await swarm.board.settle();
    const again = swarm.as("lead", "getDelegation", { id });
    await swarm.board.settle();
    await swarm.finish("a");
    expect((await again).status).toBe("done");
    await first;
  });

  test("that is cancelled is told to stop", async () => {
    const swarm = await start({ cards: [lead] });
    const call = await swarm.delegateAndWait("lead", [task("a")]);
    await swarm.do("cancelCard", "lead");
    await expect(call.answer).rejects.toMatchObject({ code: "wrong_state" });
  });

  test("keeps its turn in a sequential phase, while its children run side by side", async () => {
    const swarm = await start({
      phases: [{ mode: "sequential", cards: [lead, card("next")] }, { cards: [card("last")] }],
    });
    const call = await swarm.delegateAndWait("lead", [task("a"), task("b")]);
    expect(swarm.running()).toEqual(["a", "b", "lead"]);
    await swarm.finish("a", "b");
    await call.answer;
    await swarm.finish("lead");
    expect(swarm.job("next").briefing.inputs.map(({ from }) => from)).toEqual(["lead"]);
    await swarm.finish("next");
    expect(swarm.job("last").briefing.inputs.map(({ from }) => from)).toEqual(["lead", "next"]);
  });

  test("that has lost its turn in a sequential phase starts no child beside the card that has it", async () => {
    const cards = [lead, card("urgent", { priority: 1 })];
    const swarm = await start({ phases: [{ name: "Steps", mode: "sequential", cards }] });
    await swarm.delegate("lead", [task("a"), task("b", { after: "a" })]);
    await swarm.end("lead", { kind: "blocked", on: "answer", question: "Which?" });
    await swarm.do("moveCard", "urgent", { phase: "Steps", before: (await swarm.card("lead")).id });
    expect(swarm.running()).toEqual(["a"]);
    await swarm.finish("a");
    expect(swarm.running()).toEqual(["urgent"]);
    expect((await swarm.child("b")).waitingOn.text).toContain('the phase "Steps" allows 1 worker');
    await swarm.finish("urgent");
    expect([await swarm.status(), swarm.running()]).toEqual(["running", ["b"]]);
  });

  test("that has lost its turn still has a child reviewed whose files the next card's child waits for", async () => {
    const cards = [lead, card("urgent", { profile: "boss", priority: 1 })];
    const swarm = await start({ phases: [{ name: "Steps", mode: "sequential", cards }] });
    await swarm.as("lead", "createSwarm", { plan: { cards: [task("a", { owns: "src", review: "boss" })] }, wait: 0 });
    await swarm.end("lead", { kind: "blocked", on: "answer", question: "Which?" });
    await swarm.do("moveCard", "urgent", { phase: "Steps", before: (await swarm.card("lead")).id });
    await swarm.finish("a");
    expect(swarm.running()).toEqual(["urgent"]);
    await swarm.delegateAndWait("urgent", [task("c", { owns: "src" })]);
    expect([swarm.running(), (await swarm.child("a")).step]).toEqual([["a", "urgent"], "review"]);
  });

  test("lets its swarm ask for a person when a child does", async () => {
    const swarm = await start({ cards: [lead, card("next", { after: "lead" })] });
    await swarm.delegateAndWait("lead", [task("a")]);
    await swarm.end("a", { kind: "blocked", on: "answer", question: "Which?" });
    expect(await swarm.status()).toBe("needs_you");
    expect((await swarm.waitingOn("next")).text).toContain("a is blocked");
    await swarm.board.api.answerCard({ id: (await swarm.child("a")).id, text: "This." });
    expect([await swarm.status(), swarm.running()]).toEqual(["running", ["a", "lead"]]);
  });
});

describe("the sequential policy", () => {
  test.each([
    ["the config", {}, { delegation: { sequential: true } }],
    ["a profile", {}, { profiles: { ...profiles, boss: { command: "true", delegation: { sequential: true } } } }],
    ["a swarm", { delegation: { sequential: true } }, {}],
  ])("in %s cannot be undone by the call", async (_, plan, config) => {
    const swarm = await start({ cards: [lead], ...plan }, config);
    expect((await swarm.as("lead", "describeDelegation", {})).description).toContain("one at a time");
    const call = await swarm.delegateAndWait("lead", [task("a"), task("b")], { mode: "parallel", wait: 0 });
    expect(swarm.running()).toEqual(["a", "lead"]);
    await swarm.finish("a");
    expect([call.answered, swarm.job("b").briefing.inputs]).toEqual([false, []]);
    await swarm.finish("b");
    expect((await call.answer).results.map(({ key }) => key)).toEqual(["a", "b"]);
  });

  test("that a run started under holds for it, even if its swarm takes up another", async () => {
    const swarm = await start({ cards: [lead] });
    await swarm.board.configure({ profiles, delegation: { sequential: true } });
    await swarm.do("adoptConfig");
    await swarm.delegate("lead", [task("a"), task("b")]);
    expect(swarm.running()).toEqual(["a", "b", "lead"]);
  });
});

describe("a parent that", () => {
  test("is cancelled takes its descendants with it", async () => {
    const swarm = await start({ cards: [lead] });
    await swarm.delegate("lead", [task("a"), task("b", { after: "a" })]);
    await swarm.delegate("a", [task("deep")]);
    await swarm.do("cancelCard", "lead");
    expect((await swarm.result()).counts.cancelled).toBe(4);
    expect(swarm.running()).toEqual([]);
    await expect(swarm.board.api.retryCard({ id: (await swarm.child("a")).id })).rejects.toThrow("nobody would read");
  });

  test("is tried again is told of its children, who have carried on", async () => {
    const swarm = await start({ cards: [{ ...lead, attempts: 2 }] });
    await swarm.delegate("lead", [task("a"), task("b")]);
    await swarm.finish("a");
    await swarm.fail("lead");
    await swarm.board.pass(1);
    expect(swarm.job("lead").briefing.children).toMatchObject([
      { key: "a", status: "done", summary: "result of a" },
      { key: "b", status: "running" },
    ]);
  });

  test("starts again after a restart finds its batch, rather than having the work done twice", async () => {
    const swarm = await start({ cards: [lead] }, REPEATABLE);
    await swarm.delegateAndWait("lead", [task("a"), task("b")]);
    await swarm.finish("a");
    await swarm.board.restart();
    const call = await swarm.delegateAndWait("lead", [task("a"), task("b")]);
    await swarm.finish("b");
    expect((await call.answer).status).toBe("done");
    expect(swarm.started().filter((key) => key === "a")).toHaveLength(1);
  });

  test("starts again after a restart passes on a result that had come meanwhile", async () => {
    const swarm = await start({ cards: [lead] }, REPEATABLE);
    await swarm.as("lead", "createCard", { card: task("a") });
    await swarm.finish("a");
    await swarm.board.restart();
    await swarm.as("lead", "createCard", { card: task("a") });
    await swarm.finish("lead");
    expect((await swarm.card("lead")).handoff.summary).toContain("result of a");
  });

  test("puts itself off because a child failed has that task done afresh when it asks again", async () => {
    const swarm = await start({ cards: [lead] });
    await swarm.delegate("lead", [task("a")]);
    await swarm.fail("a");
    await swarm.end("lead", { kind: "deferred", reason: "Later." });
    await swarm.board.pass(1);
    await swarm.delegate("lead", [task("a")]);
    expect(swarm.running()).toEqual(["a", "lead"]);
  });

  test("ends without reading results passes them on in its handoff", async () => {
    const swarm = await start({ workers: 1, cards: [lead] });
    await swarm.delegate("lead", [task("a")]);
    await swarm.finish("lead");
    await expect.poll(() => swarm.running()).toEqual(["a"]);
    await swarm.finish("a");
    const { handoff } = await swarm.do("getCard", "lead", { wait: 60 });
    expect(handoff.summary).toBe("result of lead\n\n## From a: Do a.\n\nresult of a");
  });
});

describe("bounds", () => {
  test("on depth, batch size and profiles refuse the call", async () => {
    const narrow = { ...profiles, boss: { command: "true", delegates: "hand" } };
    const swarm = await start({ cards: [lead] }, { profiles: narrow, delegation: { maxDepth: 1, maxBatch: 2 } });
    await expect(swarm.delegate("lead", [task("a"), task("b"), task("c")])).rejects.toThrow('maxBatch" is 2');
    await expect(swarm.delegate("lead", [task("a", { profile: "boss" })])).rejects.toThrow("Choose from hand.");
    await expect(swarm.delegate("lead", [{ prompt: "Go." }])).rejects.toThrow('needs a "profile"');
    await swarm.delegate("lead", [task("a")]);
    await expect(swarm.delegate("a", [task("b")])).rejects.toThrow('maxDepth" is 1');
  });

  test("on cards made by agents stop the parent and ask a person, who can raise them", async () => {
    const swarm = await start({ cards: [lead] }, { delegation: { maxCards: 2 } });
    await swarm.delegate("lead", [task("a"), task("b")]);
    await expect(swarm.delegate("lead", [task("c")])).rejects.toThrow("limit of 2");
    await swarm.finish("a", "b");
    expect(await swarm.status()).toBe("needs_you");
    expect(await swarm.waitingOn("lead")).toMatchObject({
      kind: "attention",
      text: expect.stringContaining("maxCards"),
    });
    await swarm.board.configure({ profiles, delegation: { maxCards: 3 } });
    await swarm.do("adoptConfig");
    await swarm.do("retryCard", "lead");
    await swarm.delegate("lead", [task("c")]);
    expect(swarm.running()).toEqual(["c", "lead"]);
  });
});

describe("a run's token", () => {
  test("reaches its children, and not its parent or a sibling's results", async () => {
    const swarm = await start({ cards: [lead, card("other", { profile: "boss" })] });
    const { id, results } = await swarm.delegate("lead", [task("a")]);
    const forbidden = { code: "forbidden" };
    expect(await swarm.as("lead", "getCard", { id: results[0].id })).toMatchObject({ key: "a" });
    await expect(swarm.as("a", "getCard", { id: swarm.idOf("lead") })).rejects.toMatchObject(forbidden);
    await expect(swarm.as("a", "cancelCard", { id: swarm.idOf("lead") })).rejects.toMatchObject(forbidden);
    await expect(swarm.as("other", "getDelegation", { id })).rejects.toMatchObject(forbidden);
    await expect(swarm.as("lead", "getSwarm", { id: swarm.id })).rejects.toMatchObject(forbidden);
  });

  test.each([{ run: "id" }, { model: "a/b" }, { status: "done" }, { attempts: 9 }])("may not set %o", async (more) => {
    const swarm = await start({ cards: [lead] });
    const sent = swarm.as("lead", "createCard", { card: { prompt: "Go.", ...more } });
    await expect(sent).rejects.toMatchObject({ code: "forbidden" });
  });
});

describe("a child's models", () => {
  const endpoints = { e: { url: "http://127.0.0.1:9/v1" } };
  const agents = {
    boss: { model: "e/big", fallback: "e/costly", tools: ["delegate"] },
    plain: { model: "e/small" },
    own: { model: "e/small", fallback: "e/own" },
  };

  test.each([
    ["its parent's, with no profile", {}, undefined, "e/big", ["e/costly"], "parent"],
    ["never its parent's fallback, when delegation has none", { fallback: [] }, undefined, "e/big", [], "delegation"],
    [
      "delegation's, with no profile",
      { model: "e/cheap", fallback: "e/d" },
      undefined,
      "e/cheap",
      ["e/d"],
      "delegation",
    ],
    ["its profile's own chain first", { model: "e/cheap", fallback: "e/d" }, "own", "e/small", ["e/own"], "profile"],
    ["then delegation's", { fallback: "e/d" }, "plain", "e/small", ["e/d"], "delegation"],
    ["then its parent's, ahead of the defaults", {}, "plain", "e/small", ["e/costly"], "parent"],
    ["its parent's, when delegation's is malformed", { fallback: 7 }, "plain", "e/small", ["e/costly"], "parent"],
  ])("are %s", async (_, delegation, profile, model, fallback, source) => {
    const swarm = await start(
      { cards: [lead] },
      { endpoints, profiles: agents, delegation, defaults: { fallback: "e/usual" } },
    );
    await swarm.delegate("lead", [task("a", { profile })]);
    expect(swarm.job("a").run.profile).toMatchObject({ model, fallback, sources: { fallback: source } });
  });
});
