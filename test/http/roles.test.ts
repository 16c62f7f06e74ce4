import { expect, test } from "vitest";
import { contract } from "../../lib/contract";
import { boardWithTokens, FORBIDDEN, job } from "../support/tokens";

const forbiddenFor = (text) => ({ ...FORBIDDEN, message: expect.stringContaining(text) });

test("each role is refused exactly the operations that getMe does not list", async () => {
  const board = await boardWithTokens();
  for (const role of ["agent", "reviewer", "worker"]) {
    const { api, token } = await board.as(role);
    const refused = [];
    for (const [name, { method, path }] of Object.entries(contract)) {
      const { status } = await fetch(board.server.url + path, {
        method,
        headers: { Authorization: `Bearer ${token}` },
      });
      if (status === 403) refused.push(name);
    }
    const { operations } = await api.getMe({});
    expect(Object.keys(contract).filter((name) => !operations.includes(name))).toEqual(refused);
    const ownerOnly = ["createToken", "listTokens", "revokeToken", "createBoard", "giveWay", "wakeProfile"];
    const loosening = ["markCardDone", "permitCard", "setCardBudget", "setSwarmBudget", "adoptConfig"];
    expect(refused).toEqual(expect.arrayContaining([...ownerOnly, ...loosening]));
    expect(refused.includes("approvePhase")).toBe(role !== "reviewer");
    expect(refused.includes("createSwarm")).toBe(role !== "agent");
    expect(refused.includes("cancelSwarm")).toBe(role !== "agent");
    expect(refused.includes("getSwarm")).toBe(role === "worker");
  }
});

test("an agent is refused every key that is the owner's, by name, in a plan, a loose card and an added card", async () => {
  const board = await boardWithTokens({ profiles: { thinker: { agent: "claude", budget: { usd: 1 } } } });
  const { api } = await board.as("agent");
  const { id } = await api.createSwarm({ plan: { cards: [job("first")] }, wait: 80 });
  for (const [key, card] of [
    ["run", { run: "echo mine" }],
    ["model", job("a", { profile: "thinker", model: "nowhere/large" })],
    ["status", job("a", { status: "done" })],
    ["attempts", job("a", { attempts: 2 })],
    ["timeout", job("a", { timeout: "2h" })],
    ["budget.tokens", job("a", { profile: "thinker", budget: { tokens: 6_000_000 } })],
    ["budget.usd", job("a", { profile: "thinker", budget: { usd: 2 } })],
  ]) {
    const refusal = forbiddenFor(`${key}  Only the owner may`);
    await expect(api.createSwarm({ plan: { phases: [{ cards: [card] }] }, draft: true })).rejects.toMatchObject(
      refusal,
    );
    await expect(api.createCard({ card })).rejects.toMatchObject(refusal);
    await expect(api.addCard({ id, card })).rejects.toMatchObject(refusal);
  }
  for (const dir of [board.dir, "/no/such/place"]) {
    await expect(api.createSwarm({ plan: { dir, cards: [job("a")] } })).rejects.toMatchObject(forbiddenFor('"dir"'));
  }
  const loosened = { delegation: { sequential: false }, cards: [job("a")] };
  await expect(api.createSwarm({ plan: loosened })).rejects.toMatchObject(forbiddenFor('"delegation.sequential"'));
  expect((await board.api.listSwarms({})).swarms).toMatchObject([{ id, counts: { done: 1, queued: 0 } }]);
  expect((await board.api.listCards({})).cards).toEqual([]);
});

test("an agent may lower a bound, and the directory that it calls from is not where its cards work", async () => {
  const board = await boardWithTokens();
  const { api } = await board.as("agent");
  const plan = { cards: [job("a", { attempts: 1, timeout: "5m" })] };
  const swarm = await api.createSwarm({ plan, base: board.dir, cwd: board.dir, wait: 80 });
  expect(swarm).toMatchObject({ status: "done", dir: null });
});

test("an agent reads the cards of others, but controls and reads the output of only its own", async () => {
  const board = await boardWithTokens();
  const [mine, other] = [(await board.as("agent")).api, (await board.as("agent")).api];
  const { id, cards } = await mine.createSwarm({ plan: { cards: [job("a", { profile: "fail" })] }, wait: 80 });
  const [run] = (await other.getCard({ id: cards[0].id })).runs;
  for (const attempt of [
    (api) => api.getTranscript({ id: run.id }),
    (api) => api.getBriefing({ id: run.id }),
    (api) => api.pauseSwarm({ id }),
    (api) => api.retryCard({ id: cards[0].id }),
    (api) => api.addCard({ id, card: job("b") }),
    (api) => api.cancelSwarm({ id }),
  ]) {
    await expect(attempt(other)).rejects.toMatchObject(FORBIDDEN);
    await attempt(mine);
  }
});

test("an agent undoes its own dependency and its own pause, but not a person's", async () => {
  const board = await boardWithTokens();
  const { api } = await board.as("agent");
  const plan = { cards: [job("a", { profile: "fail" }), job("b", { after: "a" })] };
  const { id, cards } = await api.createSwarm({ plan, wait: 80 });
  const owners = await board.api.addCard({ id, card: job("c", { after: "a" }) });
  const after = cards[0].id;
  await expect(api.unlinkCard({ id: owners.id, after })).rejects.toMatchObject(forbiddenFor("It was owner who"));
  expect((await api.unlinkCard({ id: cards[1].id, after })).after).toEqual([]);

  await api.pauseSwarm({ id });
  await api.resumeSwarm({ id });
  await board.api.pauseSwarm({ id });
  await expect(api.resumeSwarm({ id })).rejects.toMatchObject(FORBIDDEN);
});

test("a reviewer approves, retries and pauses anyone's swarm, and the events say who did", async () => {
  const board = await boardWithTokens();
  const { api } = await board.as("reviewer", { name: "Ada" });
  const swarm = await board.run({
    profile: "echo",
    phases: [{ approve: true, cards: [job("a", { profile: "fail" })] }],
  });
  await api.approvePhase({ id: swarm.phases[0].id });
  await board.settled(swarm);
  await api.pauseSwarm({ id: swarm.id });
  await api.retrySwarm({ id: swarm.id });
  const events = await board.eventsSeenBy(api);
  expect(events.filter(({ actor }) => actor.name === "Ada")).toMatchObject(
    ["phase.approved", "swarm.paused", "card.retried"].map((type) => ({ type, actor: { role: "reviewer" } })),
  );
});

test("a token that is narrowed to a board neither sees nor uses another", async () => {
  const board = await boardWithTokens();
  await board.api.createBoard({ name: "ops" });
  const { api } = await board.as("agent", { boards: ["ops"] });
  const hidden = await board.run({ profile: "fail", cards: [{ prompt: "Secret." }] });
  const own = await api.createSwarm({ plan: { cards: [job("a", { profile: "fail" })] }, wait: 80 });
  expect(own.board).toBe("ops");
  await board.api.createCard({ card: job("later", { after: own.cards[0].id }), draft: true });

  const secret = hidden.cards[0].id;
  for (const attempt of [
    () => api.getSwarm({ id: hidden.id }),
    () => api.getCard({ id: secret }),
    () => api.listCards({ board: "default" }),
    () => api.createSwarm({ plan: { board: "default", cards: [job("a")] } }),
    () => api.createCard({ card: job("a", { after: secret }) }),
    () => api.stream({ swarm: hidden.id }).next(),
  ]) {
    await expect(attempt()).rejects.toMatchObject(forbiddenFor("ops"));
  }
  expect((await api.getCard({ id: own.cards[0].id })).dependents).toEqual([]);
  expect((await api.listBoards({})).boards).toMatchObject([{ name: "ops" }]);
  expect((await api.listSwarms({})).swarms).toMatchObject([{ id: own.id }]);
  expect((await api.listNeeds({})).needs).toMatchObject([{ swarm: { id: own.id } }]);
  const subjects = (await board.eventsSeenBy(api)).map(({ swarmId, data }) => swarmId ?? data.name);
  expect(new Set(subjects)).toEqual(new Set(["ops", own.id]));
});

test("a token that is narrowed to a profile neither sees nor uses another", async () => {
  const board = await boardWithTokens();
  await board.api.createBoard({ name: "ops", profile: "fail" });
  const { api } = await board.as("agent", { profiles: ["echo"] });
  const mixed = await board.run({ profile: "echo", cards: [job("seen"), job("unseen", { profile: "fail" })] });
  await board.run({ profile: "fail", cards: [{ prompt: "Secret." }] });

  for (const plan of [{ cards: [job("a", { profile: "fail" })] }, { board: "ops", cards: [{ prompt: "Go." }] }]) {
    await expect(api.createSwarm({ plan })).rejects.toMatchObject(forbiddenFor('the profile "fail"'));
  }
  await expect(api.getCard({ id: mixed.cards[1].id })).rejects.toMatchObject(FORBIDDEN);
  expect((await api.listProfiles({})).profiles).toMatchObject([{ name: "echo" }]);
  expect((await api.listSwarms({})).swarms).toMatchObject([{ id: mixed.id }]);
  expect((await api.getSwarm({ id: mixed.id })).cards).toMatchObject([{ key: "seen" }]);
  expect((await api.listNeeds({})).needs).toEqual([]);
  const cards = (await board.eventsSeenBy(api)).flatMap(({ cardId }) => cardId ?? []);
  expect(new Set(cards)).toEqual(new Set([mixed.cards[0].id]));
});
