import { expect, test } from "vitest";
import { handoffOf } from "../../lib/board/handoff";
import { newIds } from "../../lib/system/ids";
import { card, cards, start } from "../support/board";

/** The number of cards that each commit adds or changes, from now on. */
function cardsByCommit({ board }) {
  const counts = [];
  board.runtime.dispatcher.told.listen((facts) =>
    counts.push(facts.flatMap((fact) => fact.cards ?? fact.card ?? []).length),
  );
  return counts;
}

const until = ({ board }, condition) => board.runtime.dispatcher.changed.until(condition);

test("a quorum's surplus is cancelled over several commits, and none of it starts meanwhile", async () => {
  const phases = [
    { name: "Try", need: 1, cards: cards("c", 1200) },
    { name: "Use", cards: [card("use")] },
  ];
  const swarm = await start({ workers: 1, phases });
  const counts = cardsByCommit(swarm);
  await swarm.finish("c1");
  await until(swarm, () => swarm.board.runtime.store.runs.liveOfCard(swarm.idOf("use")));
  await swarm.board.settle();

  expect(swarm.board.history.map(({ briefing }) => briefing.card.key)).toEqual(["c1", "use"]);
  expect((await swarm.result()).cards.filter(({ surplus }) => surplus)).toHaveLength(1199);
  expect(Math.max(...counts)).toBeLessThan(600);
});

test("a long list's items are added in order, and cancelled with their parent, over several commits", async () => {
  const plan = { workspace: "scratch", workers: 1, cards: [card("find"), card("do", { each: "find.names" })] };
  const swarm = await start(plan, { delegation: { maxCards: 1200 } });
  const [counts, names] = [cardsByCommit(swarm), Array.from({ length: 1200 }, (_, index) => `name ${index}`)];
  await swarm.end("find", { kind: "handed_off", handoff: { ...handoffOf(""), data: { names } } });
  const items = (await swarm.result()).cards.slice(2);
  expect(items.map(({ key, title }) => [key, title])).toEqual(names.map((name, index) => [`do-${index + 1}`, name]));

  await swarm.do("cancelCard", "do");
  await until(swarm, () => swarm.board.runtime.store.swarms.countCards(swarm.id).cancelled === 1201);
  expect(Math.max(...counts)).toBeLessThan(600);
});

test("the owner's leave to go past the bound outlasts a crash while the items are added", async () => {
  const plan = { workspace: "scratch", workers: 1, cards: [card("find"), card("do", { each: "find.names" })] };
  const swarm = await start(plan, { delegation: { maxCards: 10 } });
  const { board } = swarm;
  const names = Array.from({ length: 700 }, (_, index) => `name ${index}`);
  await swarm.end("find", { kind: "handed_off", handoff: { ...handoffOf(""), data: { names } } });
  const count = () => board.runtime.store.cards.countChildren(swarm.idOf("do"));
  void swarm.do("answerCard", "do", { text: "Go on." }).catch(() => {});
  await until(swarm, () => count() > 0);
  expect(count()).toBe(500);
  await board.restart();
  expect([count(), (await swarm.card("do")).status]).toEqual([700, "running"]);
});

test("the ids of cards that are made together are in order, and four characters nearly always tell one", () => {
  const ids = newIds(2000);
  expect(ids).toEqual([...new Set(ids)].sort());
  expect(new Set(ids.map((id) => id.slice(0, 4))).size).toBeGreaterThan(1850);
});
