import { expect, test } from "vitest";
import { boardWithTokens, job } from "../support/tokens";

/** Follows `next` to the end. */
async function pagesOf(list, input) {
  const pages = [await list(input)];
  while (pages.at(-1).next) pages.push(await list({ ...input, cursor: pages.at(-1).next }));
  return pages;
}

const keysOf = ({ cards }) => cards.map(({ key }) => key);
const titlesOf = ({ swarms }) => swarms.map(({ title }) => title);

test("swarms come a page at a time, and one that is added meanwhile shifts nothing", async () => {
  const { api } = await boardWithTokens();
  const draft = (title) => api.createSwarm({ plan: { title, cards: [job("a")] }, draft: true });
  for (const title of "abcd") await draft(title);
  const first = await api.listSwarms({ limit: 2 });
  await draft("e");
  const second = await api.listSwarms({ limit: 2, cursor: first.next });
  expect([titlesOf(first), titlesOf(second), second.next]).toEqual([["d", "c"], ["b", "a"], null]);
  expect(titlesOf(await api.listSwarms({}))).toEqual([..."edcba"]);
});

test("swarms and cards are filtered by status, board, profile, swarm and creator", async () => {
  const board = await boardWithTokens();
  const { api } = board;
  await api.createBoard({ name: "ops" });
  const bot = (await board.as("agent", { name: "bot" })).api;
  const mixed = { title: "Mixed", goal: "Ship it.", cards: [job("good"), job("bad", { profile: "fail" })] };
  const { id } = await api.createSwarm({ plan: mixed, wait: 80 });
  await bot.createSwarm({ plan: { title: "Bot's", board: "ops", cards: [job("ops")] }, wait: 80 });
  await api.createCard({ card: job("loose"), draft: true });

  for (const [filter, titles] of [
    [{ status: ["failed"] }, ["Mixed"]],
    [{ status: ["failed", "done"] }, ["Bot's", "Mixed"]],
    [{ board: "ops" }, ["Bot's"]],
    [{ profile: "fail" }, ["Mixed"]],
    [{ creator: "owner" }, ["Mixed"]],
    [{ search: "SHIP" }, ["Mixed"]],
  ]) {
    expect(titlesOf(await api.listSwarms(filter)), JSON.stringify(filter)).toEqual(titles);
  }
  for (const [filter, keys] of [
    [{}, ["loose"]],
    [{ limit: 5 }, ["loose"]],
    [{ all: true }, ["good", "bad", "ops", "loose"]],
    [{ all: true, board: "ops" }, ["ops"]],
    [{ status: ["done"] }, ["good", "ops"]],
    [{ profile: "echo", all: false }, ["loose"]],
    [{ swarm: id.slice(0, 6), profile: "echo" }, ["good"]],
    [{ creator: "bot" }, ["ops"]],
    [{ search: "ops is done" }, ["ops"]],
  ]) {
    expect(keysOf(await api.listCards(filter)), JSON.stringify(filter)).toEqual(keys);
  }
  expect((await pagesOf(api.listCards, { all: true, limit: 3 })).map(keysOf)).toEqual([
    ["good", "bad", "ops"],
    ["loose"],
  ]);
  const narrow = (await board.as("reviewer", { boards: ["default"], profiles: ["echo"] })).api;
  expect(keysOf(await narrow.listCards({ all: true }))).toEqual(["good", "loose"]);
});

test("a card's children are listed by its id", async () => {
  const command = `echo 'cards: [{ key: child, prompt: Help., profile: echo }]' | muster run -`;
  const board = await boardWithTokens({ profiles: { lead: { command } } });
  const { cards } = await board.run({ profile: "echo", cards: [job("lead", { profile: "lead" }), job("other")] });
  const childrenOf = async ({ id }) => keysOf(await board.api.listCards({ parent: id }));
  expect([await childrenOf(cards[0]), await childrenOf(cards[1])]).toEqual([["child"], []]);
});

test("the text of a search is only text", async () => {
  const { api } = await boardWithTokens();
  const prompts = { percent: "100% sure", under: "a_b", quote: 'it\'s \\ "so"', accent: "ÉTÉ" };
  const cards = Object.entries(prompts).map(([key, prompt]) => job(key, { prompt }));
  await api.createSwarm({ plan: { cards }, draft: true });
  const found = async (search) => keysOf(await api.listCards({ search }));
  expect(await Promise.all(["%", "_", "'s \\ \"", "été", "1%e", "*"].map(found))).toEqual([
    ["percent"],
    ["under"],
    ["quote"],
    ["accent"],
    [],
    [],
  ]);
});

test("a bad filter is refused with its cause", async () => {
  const { api } = await boardWithTokens();
  await expect(api.listCards({ status: ["finished"] })).rejects.toThrow("must be one or more of draft, queued");
  await expect(api.listCards({ swarm: "nothing" })).rejects.toThrow('no swarm with the id "nothing"');
  await expect(api.listSwarms({ limit: 1001 })).rejects.toThrow("at most 1000");
  await expect(api.listEvents({ cursor: "abc" })).rejects.toThrow('the "next" of the page before');
});

test("past events are paged in either direction, filtered, and narrowed to what a token may see", async () => {
  const board = await boardWithTokens();
  const { api } = board;
  await api.createBoard({ name: "ops" });
  const bot = (await board.as("agent", { name: "bot", boards: ["ops"] })).api;
  const owners = await board.run({ profile: "echo", cards: [job("a"), job("b")] });
  const bots = await bot.createSwarm({ plan: { cards: [job("c")] }, wait: 80 });
  const read = async (client, input) =>
    (await pagesOf(client.listEvents, { limit: 3, ...input })).flatMap(({ events }) => events);

  const all = await read(api);
  expect(all.map(({ id }) => id)).toEqual(Array.from({ length: bots.lastEventId }, (_, index) => index + 1));
  expect(await read(api, { newest: true })).toEqual(all.toReversed());
  expect(await read(api, { swarm: owners.id })).toEqual(all.filter(({ swarmId }) => swarmId === owners.id));
  expect(await read(api, { card: owners.cards[1].id })).toMatchObject([
    { type: "card.started" },
    { type: "card.done" },
  ]);
  expect(await read(api, { actor: "bot", type: ["swarm.created"] })).toMatchObject([{ swarmId: bots.id }]);
  expect(await read(bot)).toEqual(all.filter(({ type, swarmId }) => swarmId === bots.id || type === "board.created"));
});

test("four characters stand for the id of a swarm, a phase, a card or a run", async () => {
  const board = await boardWithTokens();
  const { api } = board;
  const short = ({ id }) => ({ id: id.slice(0, 4) });
  const swarm = await board.run({ profile: "echo", phases: [{ approve: true, cards: [job("a")] }] });
  const [card] = swarm.cards;
  expect((await api.approvePhase(short(swarm.phases[0]))).id).toBe(swarm.id);
  const { runs } = await api.getCard({ ...short(card), wait: 80 });
  expect((await api.getBriefing(short(runs[0]))).card.id).toBe(card.id);
  expect((await api.getSwarm(short(swarm))).id).toBe(swarm.id);
  await expect(api.getSwarm({ id: swarm.id.slice(0, 3) })).rejects.toMatchObject({ code: "not_found" });

  const later = await api.createCard({ card: job("later", { after: short(card).id }), draft: true });
  expect(later.after).toEqual(["a"]);
  expect((await api.unlinkCard({ id: later.id, after: short(card).id })).after).toEqual([]);
});

test("a prefix that several ids share is refused with the candidates, unless the caller cannot see them", async () => {
  const board = await boardWithTokens();
  // Among this many ids, some dozens of pairs start alike.
  const plan = { cards: Array.from({ length: 5000 }, (_, index) => job(`c${index}`)) };
  const { cards } = await board.api.createSwarm({ plan, draft: true });
  const sorted = cards.toSorted((a, b) => (a.id < b.id ? -1 : 1));
  const place = sorted.findIndex(({ id }, index) => sorted[index + 1]?.id.startsWith(id.slice(0, 4)));
  const id = sorted[place].id.slice(0, 4);

  const refusal = await board.api.cancelCard({ id }).catch((error) => error);
  expect(refusal.code).toBe("bad_input");
  for (const twin of sorted.slice(place, place + 2)) expect(refusal.message).toContain(`${twin.id}  ${twin.title}`);
  const { api } = await board.as("reviewer", { profiles: ["fail"] });
  await expect(api.getCard({ id })).rejects.toMatchObject({ code: "not_found" });
});
