import { once } from "node:events";
import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect, test } from "vitest";
import { SIZES } from "../../lib/board/limits";
import { contract } from "../../lib/contract";
import { boardOperations } from "../../lib/contract/boards";
import { cardOperations } from "../../lib/contract/cards";
import { swarmOperations } from "../../lib/contract/swarms";
import { tokenOperations } from "../../lib/contract/tokens";
import { card } from "../support/board";
import { serve, until } from "../support/server";

test("a refusal is a problem document that names the cause, and stores nothing", async () => {
  const server = await serve();
  const done = await server.run({ cards: [card("a")] });
  const plan = JSON.stringify({ cards: [card("a")] });
  for (const [path, body, status, detail] of [
    ["/api/swarms", "{", 400, "The body cannot be read"],
    ["/api/swarms", "[]", 400, 'must be a set of "key: value" lines'],
    ["/api/swarms?darft=true", plan, 400, 'Did you mean "draft"?'],
    ["/api/swarms?wait=soon", plan, 400, '"wait" must be a number of seconds'],
    ["/api/swarms/nothing/pause", "", 404, 'no swarm with the id "nothing"'],
    ["/api/nothing", "", 404, "There is no route POST /api/nothing"],
    [`/api/swarms/${done.id}/resume`, "", 409, "Only a paused swarm can be resumed"],
    ["/api/swarms", JSON.stringify({ cards: Array(100_001).fill({}) }), 413, "the limit is 100,000"],
  ]) {
    const response = await server.fetch(path, { method: "POST", body });
    expect([response.status, response.headers.get("Content-Type")]).toEqual([status, "application/problem+json"]);
    expect(await response.json()).toMatchObject({ status, detail: expect.stringContaining(detail) });
  }
  await expect(server.start("cards:\n  - run: a\n    afer: b")).rejects.toMatchObject({
    faults: expect.arrayContaining([expect.objectContaining({ line: 3, path: ["cards", 0, "afer"] })]),
  });
  await expect(server.start("cards: [{ run: a }]", { workers: 0 })).rejects.toThrow(/^workers {2}"workers" must/);
  expect((await server.api.listSwarms({})).swarms).toHaveLength(1);
});

test("the queue lists cards that wait only for a worker ahead of those that wait for a card", async () => {
  const plan = [card("a", { run: until("never") }), card("join", { after: "a", priority: 9 }), card("ready")];
  const { cards, queue } = await (await serve()).start({ workers: 1, cards: plan });
  expect(queue).toEqual([cards[2].id, cards[1].id]);
});

test("a body that is too large is refused before it is read", async () => {
  const { url, token } = await serve();
  const headers = { Authorization: `Bearer ${token}`, "Content-Length": SIZES.requestBytes + 1 };
  const sent = request(`${url}/api/swarms`, { method: "POST", headers }).on("error", () => {});
  sent.write("{");
  const [response] = await once(sent, "response");
  expect(await json(response)).toMatchObject({ status: 413, detail: expect.stringContaining("over 64 MB") });
  sent.destroy();
});

test("?wait answers when the time passes or the swarm settles", async () => {
  const server = await serve();
  const swarm = await server.start({ cards: [card("a", { run: until("go") })] }, { wait: 0.05 });
  expect(swarm.status).toBe("running");
  const waits = Promise.all([server.settled(swarm), server.api.getCard({ id: swarm.cards[0].id, wait: 80 })]);
  server.user.write("go");
  expect(await waits).toMatchObject([{ status: "done" }, { status: "done" }]);
});

test("each operation's real answer is exactly what the contract says", async () => {
  const server = await serve({ profiles: { idle: { command: until("never") } } });
  const tried = new Set();
  async function call(name, input = {}) {
    const answer = await server.api[name](input);
    expect(contract[name].output.parse(answer), name).toEqual(answer);
    tried.add(name);
    return answer;
  }
  for (const name of ["getHealth", "getStatus", "listBoards", "listProfiles"]) await call(name);
  await call("createBoard", { name: "ops" });
  await call("changeBoard", { name: "ops", dir: server.user.dir, profile: "idle" });
  const phases = [
    { cards: [card("ok"), card("bad", { run: "echo no; false" })] },
    { approve: true, cards: [card("x"), card("y", { after: "bad" })] },
  ];
  const swarm = await call("createSwarm", { plan: { phases }, board: "ops", draft: true });
  const [ok, bad, x, y] = swarm.cards.map(({ id }) => id);
  const { id } = swarm;
  await call("startSwarm", { id });
  await call("getSwarm", { id, wait: 80 });
  expect((await call("listNeeds")).needs).toMatchObject([{ cardId: bad }]);
  expect((await call("listSwarms", { board: "ops" })).swarms).toHaveLength(1);
  const { runs } = await call("getCard", { id: bad });
  for (const name of ["getBriefing", "getTranscript"]) await call(name, { id: runs[0].id });
  for (const name of ["pauseSwarm", "retrySwarm"]) await call(name, { id });
  await call("approvePhase", { id: swarm.phases[1].id });
  await call("reorderCard", { id: y, before: x });
  await call("unlinkCard", { id: y, after: bad });
  for (const name of ["cancelCard", "retryCard", "markCardDone"]) await call(name, { id: x });
  await call("queueCard", { id: (await call("addCard", { id, card: card("z"), draft: true })).id });
  for (const name of ["resumeSwarm", "cancelSwarm"]) await call(name, { id });
  await call("getSwarm", { id, wait: 80 });
  for (const name of ["shelveSwarm", "unshelveSwarm"]) await call(name, { id });
  await call("createCard", { card: { title: "Loose", board: "ops", after: ok } });
  await call("listCards", { board: "ops" });
  await call("createToken", { name: "bot", role: "agent", boards: ["ops"], dailyBudget: { usd: 1 } });
  await call("revokeToken", { name: "bot" });
  for (const name of ["listTokens", "getMe", "listEvents"]) await call(name);
  const idle = await call("createSwarm", { plan: { cards: [{ prompt: "Wait.", profile: "idle" }] } });
  await call("adoptConfig", { id: idle.id });
  await call("setSwarmBudget", { id: idle.id, usd: 1 });
  await call("setCardBudget", { id: idle.cards[0].id, usd: 1 });
  // These need an agent, or a background host.
  const untried = ["answerCard", "steerCard", "permitCard", "giveWay", "wakeProfile"];
  const core = Object.keys({ ...swarmOperations, ...cardOperations, ...boardOperations, ...tokenOperations });
  expect(core.filter((name) => !tried.has(name))).toEqual(untried);
});
