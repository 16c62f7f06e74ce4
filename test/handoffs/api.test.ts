import { expect, test } from "vitest";
import { handoffOf } from "../../lib/board/handoff";
import { excerptOf } from "../../lib/board/handoff-excerpt";
import { card, start } from "../support/board";
import { boardWithTokens, FORBIDDEN, job } from "../support/tokens";

test("a large handoff is read whole or as its start, and is searched to its end", async () => {
  const swarm = await start({ cards: [card("big"), card("small"), card("bad"), card("open")] });
  const rows = Array.from({ length: 50_000 }, (_, line) => ({ line, note: `Row ${line}` }));
  const handoff = { summary: `${"word ".repeat(300_000)}Ärger`, data: { rows }, artifacts: [] };
  await swarm.end("big", { kind: "handed_off", handoff });
  await swarm.finish("small");
  await swarm.fail("bad");

  const excerpt = await swarm.do("getHandoff", "big", { characters: 1000 });
  expect(excerpt.cut).toBe(true);
  expect(JSON.stringify(excerpt).length).toBeLessThan(3000);
  expect(excerpt.handoff.data.rows.slice(0, 10)).toEqual(rows.slice(0, 10));
  expect(JSON.stringify(await swarm.do("getHandoff", "big"))).toBe(JSON.stringify({ handoff, cut: false }));
  expect(await swarm.do("getHandoff", "small", { characters: 1000 })).toEqual({
    handoff: handoffOf("result of small"),
    cut: false,
  });
  expect(await swarm.do("getHandoff", "open")).toEqual({ handoff: null, cut: false });

  for (const [search, keys] of Object.entries({
    äRGER: ["big"],
    "row 49999": ["big"],
    broke: ["bad"],
    null: [],
    "%": [],
  })) {
    expect((await swarm.do("searchHandoffs", undefined, { search })).cardIds).toEqual(
      keys.map((key) => swarm.idOf(key)),
    );
  }
});

test.each([
  ["one long text", "x".repeat(5000)],
  ["one long name", { ["x".repeat(5000)]: 1 }],
  ["many empty lists", Array.from({ length: 5000 }, () => [])],
])("data of %s is cut, and says so", (_, data) => {
  const { handoff, cut } = excerptOf({ ...handoffOf(""), data }, 100);
  expect([cut, JSON.stringify(handoff.data).length < 200]).toEqual([true, true]);
});

test("a token that is narrowed to a profile reads and finds only that profile's handoffs", async () => {
  const profiles = { mine: { command: "echo Found it." }, theirs: { command: "echo Found it." } };
  const board = await boardWithTokens({ profiles });
  const plan = { cards: [job("a", { profile: "mine" }), job("b", { profile: "theirs" })] };
  const { id, cards } = await board.api.createSwarm({ plan, wait: 80 });
  const { api } = await board.as("reviewer", { profiles: ["mine"] });
  expect(await api.searchHandoffs({ id, search: "found" })).toEqual({ cardIds: [cards[0].id] });
  expect((await api.getHandoff({ id: cards[0].id, characters: 4 })).handoff.summary).toBe("Fou…");
  await expect(api.getHandoff({ id: cards[1].id })).rejects.toMatchObject(FORBIDDEN);
});
