import { expect, test } from "vitest";
import { gate, modelThat, prompts, withAgent } from "../support/agents";
import { call, inTurns } from "../support/model-server";
import { eventually } from "../support/server";

const QUOTA = { status: 429, error: { code: "insufficient_quota", message: "Out of credit" } };
const LIMITED = { status: 429, headers: { "retry-after-ms": "20" } };
const firstTimes =
  (times, reply, then = "ok") =>
  () =>
    times-- > 0 ? reply : then;

async function withSpare(script, options = {}) {
  const spare = await modelThat(() => "from the spare");
  const profile = { fallback: ["spare/s"], ...options.profile };
  return Object.assign(await withAgent(script, { ...options, profile, endpoints: { spare: { url: spare.url } } }), {
    spare,
  });
}

/** The address of a port on which nothing listens any more. */
async function deadAddress() {
  const model = await modelThat(() => "");
  await model.close();
  return model;
}

test.each([
  ["a 429", LIMITED],
  ["a 503", { status: 503 }],
  ["an answer that breaks off", { text: "half", breakOff: true }],
])("%s is retried on the same model", async (_, reply) => {
  const script = inTurns({ calls: [call("list")] }, firstTimes(1, reply));
  const board = await withSpare(script);
  expect(await board.runCard()).toMatchObject({
    model: "local/m",
    fallback: false,
    handoff: { summary: "ok" },
    runs: [{}],
  });
});

test("429, then 200 later: the card is deferred, and resumes unaided where it was, using no attempt", async () => {
  const board = await withAgent(inTurns({ calls: [call("list")] }, firstTimes(3, LIMITED)), {
    profile: { attempts: 1 },
  });
  expect(await board.runCard()).toMatchObject({
    status: "done",
    attempts: 1,
    runs: [{ outcome: "deferred" }, { outcome: "handed_off" }],
  });
  expect(board.model.requests.filter(({ turn }) => turn === 0)).toHaveLength(1);
});

test("a long Retry-After defers every card until then, and only the first asks", async () => {
  const board = await withAgent(() => ({ status: 429, headers: { "retry-after": "3600" } }), {
    limits: { workers: 1 },
  });
  const swarm = await board.start({ cards: prompts(3) });
  const waits = async () => (await board.api.getSwarm({ id: swarm.id })).cards.map(({ waitingOn }) => waitingOn);
  await eventually(async () => (await waits()).map((wait) => wait?.kind)).toEqual(["deferred", "deferred", "deferred"]);
  expect((await waits())[2].until - swarm.createdAt).toBeGreaterThanOrEqual(3_600_000);
  expect(board.model.requests).toHaveLength(1);
});

test("when the first provider is out of quota, it rests, and the fallback answers and is labelled", async () => {
  const board = await withSpare(() => QUOTA, { limits: { workers: 1 } });
  const { cards } = await board.run({ cards: prompts(2) });
  expect(cards).toMatchObject([{ model: "spare/s", fallback: true, attempts: 1 }, { model: "spare/s" }]);
  expect(board.model.requests).toHaveLength(1);
  expect((await board.transcript(cards[0]))[0].text).toBe(
    "Falling back to spare/s. local/m answered: 429 Out of credit.",
  );
});

test("the first model is tried again once it has rested", async () => {
  const board = await withSpare(firstTimes(3, { status: 429, headers: { "retry-after-ms": "1" } }));
  expect((await board.runCard()).model).toBe("spare/s");
  expect((await board.runCard()).model).toBe("local/m");
});

test("an endpoint that is merely busy causes no fallback, and a request's timeout starts when it is sent", async () => {
  const slow = () => new Promise((resolve) => setTimeout(resolve, 400, "ok"));
  const board = await withSpare(slow, { endpoint: { requests: 1, timeout: 3 } });
  const { cards } = await board.run({ cards: prompts(10) });
  expect(new Set(cards.map(({ model }) => model))).toEqual(new Set(["local/m"]));
  expect([board.model.peak, board.model.requests.length]).toEqual([1, 10]);
});

test("with one request at a time, other workers use their tools meanwhile", async () => {
  const meetAll = call("shell", { command: "touch $MUSTER_CARD; until [ $(ls | wc -l) -eq 4 ]; do sleep 0.02; done" });
  const board = await withAgent(inTurns({ calls: [meetAll] }, "ok"), {
    endpoint: { requests: 1 },
    profile: { tools: ["shell"] },
  });
  expect((await board.run({ cards: prompts(4) })).status).toBe("done");
  expect(board.model.peak).toBe(1);
});

test("an endpoint that falls silent is given up on", async () => {
  const board = await withSpare(gate().before("never"), { endpoint: { timeout: 0.2 } });
  expect((await board.runCard()).model).toBe("spare/s");
});

test("401 with no fallback fails the card with the cause, and without the key", async () => {
  const refuse = ({ headers }) => ({ status: 401, error: { message: `Incorrect key: ${headers.authorization}` } });
  const board = await withAgent(refuse, {
    endpoint: { keyEnv: "KEY" },
    env: { KEY: "sk-very-secret" },
    profile: { attempts: 1 },
  });
  const card = await board.runCard();
  expect(card).toMatchObject({
    status: "failed",
    handoff: null,
    error: expect.stringContaining("401 Incorrect key: Bearer [key]"),
  });
  expect(board.model.requests).toHaveLength(1);
});

test("another 400 fails with the provider's message, and walks no chain", async () => {
  const board = await withSpare(() => ({ status: 400, error: { message: "Unknown parameter" } }), {
    profile: { attempts: 1 },
  });
  expect((await board.runCard()).error).toContain("Unknown parameter");
  expect(board.spare.requests).toEqual([]);
});

test("a mistyped address blocks the card and names the cause; once it is mended, a retry works", async () => {
  const board = await withAgent(() => "ok", { endpoint: { url: (await deadAddress()).url } });
  const card = await board.runCard();
  expect(card.waitingOn).toMatchObject({
    kind: "attention",
    text: expect.stringMatching(/"local" does not answer.*ECONNREFUSED/),
  });
  board.configure({ ...board.config, endpoints: { local: { url: board.model.url } } });
  await board.api.retryCard({ id: card.id });
  expect((await board.rested(card)).status).toBe("done");
});

test("an endpoint that has answered before, even to an earlier server, is in an outage, and is waited for", async () => {
  const board = await withAgent(() => "ok");
  await board.runCard();
  await board.model.close();
  await board.restart();
  const card = await board.startCard();
  await eventually(async () => (await board.api.getCard({ id: card.id })).waitingOn?.kind).toBe("deferred");
  await modelThat(() => "back", board.model.port);
  expect(await board.rested(card)).toMatchObject({ attempts: 1, handoff: { summary: "back" } });
});

test("a worker never lands on a model outside its own chain", async () => {
  const board = await withSpare(() => ({ status: 403 }), {
    profile: { fallback: [], attempts: 1 },
    defaults: { fallback: "spare/s" },
  });
  expect((await board.runCard()).status).toBe("failed");
  expect(board.spare.requests).toEqual([]);
});

test("a child never uses its parent's costly fallback when delegation has none", async () => {
  const delegate = { calls: [call("delegate", { tasks: [{ prompt: "child" }] })] };
  const lead = inTurns(delegate, "It could not be done.");
  const board = await withSpare((request) => (request.card === "lead" ? lead(request) : { status: 403 }), {
    profile: { tools: ["delegate"], attempts: 1 },
    delegation: { fallback: [], sequential: true },
  });
  const { id } = await board.runCard({ prompt: "lead" });
  expect((await board.api.listCards({ parent: id })).cards).toMatchObject([{ status: "failed" }]);
  expect(board.spare.requests.filter(({ card }) => card !== "lead")).toEqual([]);
});

test("a card may override the model, and its run records where that came from", async () => {
  const board = await withAgent(({ model }) => model, {
    endpoint: { models: { "org/big": { maxOutput: 99, params: { temperature: 0.2, min_p: 0.1 } } } },
  });
  const card = await board.runCard({ model: "local/org/big" });
  expect(card).toMatchObject({ handoff: { summary: "org/big" }, fallback: false });
  expect(card.runs[0].profile.sources).toMatchObject({ model: "card", maxTurns: "built-in" });
  expect(board.model.requests[0].body).toMatchObject({ max_tokens: 99, temperature: 0.2, min_p: 0.1 });
});

test("a missing key is named before the swarm starts, and only where it is needed", async () => {
  const board = await withSpare(() => "ok", {
    endpoint: { keyEnv: "LOCAL_KEY" },
    profiles: { only: { model: "local/m" } },
  });
  await expect(board.run({ profile: "only", cards: prompts(1) })).rejects.toThrow("needs the variable LOCAL_KEY");
  expect((await board.api.listSwarms({})).swarms).toEqual([]);
  expect(await board.run({ cards: [{ run: "true" }] })).toMatchObject({ status: "done", warnings: [] });

  const swarm = await board.start({ cards: prompts(1) });
  expect(swarm.warnings).toEqual([expect.stringContaining("LOCAL_KEY")]);
  expect((await board.settled(swarm)).cards[0].model).toBe("spare/s");
});
