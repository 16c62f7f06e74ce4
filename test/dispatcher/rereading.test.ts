import fc from "fast-check";
import { expect, test, vi } from "vitest";
import { Refusal } from "../../lib/board/refusal";
import { schedulerOf } from "../../lib/dispatcher/follow-store";
import { card, cards, openBoard } from "../support/board";
import { tempDir } from "../support/temp";

test("an edit reads no other swarm, and an edit of terms or limits reads none", async () => {
  const board = await openBoard();
  const cancelled = await board.start({ cards: cards("x", 3) });
  await cancelled.do("cancelSwarm");
  const swarm = await board.start({ workers: 1, cards: cards("c", 3) });
  const read = vi.spyOn(board.runtime.store.graphs, "paged");

  await swarm.do("editCard", "c3", { estimate: 600 });
  await swarm.do("editSwarm", undefined, { title: "Renamed" });
  await board.api.editPhase({ id: (await swarm.result()).phases[0].id, workers: 1 });
  expect(read).not.toHaveBeenCalled();
  await swarm.do("moveCard", "c2", { phase: "Cards" });
  expect(read.mock.calls).toEqual([[swarm.id]]);
  await swarm.finish("c1");
  expect(swarm.running()).toEqual(["c3"]);
});

/** All that decides what starts next, and what people are told. */
function stateOf({ graph, slots, holds }) {
  const isOpen = ({ swarm }) => swarm.swarm.status !== "done";
  const nodes = [...graph.cards.values()].filter(isOpen).map((node) => {
    const { card, standing, unmet, lostAbove, live, moving } = node;
    return [card.id, { card, standing, unmet, lostAbove, live, moving, heldBy: node.hold && holds.on(node).kind }];
  });
  return { busy: slots.busy, cards: Object.fromEntries(nodes) };
}

const MOVES = {
  finish: (swarm, key) => swarm.running().includes(key) && swarm.finish(key),
  fail: (swarm, key) => swarm.running().includes(key) && swarm.fail(key),
  retry: (swarm, key) => swarm.do("retryCard", key),
  retime: (swarm, key) => swarm.do("editCard", key, { estimate: 5 }),
  own: (swarm, key) => swarm.do("editCard", key, { owns: ["b/**"] }),
  move: (swarm, key) => swarm.do("moveCard", key, { phase: "Cards" }),
  rename: (swarm) => swarm.do("editSwarm", undefined, { title: "Renamed" }),
  limit: (swarm, key) => swarm.do("editSwarm", undefined, { workers: key === "a" ? 1 : 2 }),
  cancel: (swarm) => swarm.do("cancelSwarm"),
  shelve: (swarm) => swarm.do("shelveSwarm"),
  unshelve: (swarm) => swarm.do("unshelveSwarm"),
  follow: (swarm, key) => swarm.board.api.createCard({ card: { run: "true", after: [swarm.idOf(key)] } }),
};

test("whatever is edited, the scheduler stands as one that is built afresh would", async () => {
  const move = fc.tuple(
    fc.constantFrom("finish", "rename", ...Object.keys(MOVES)),
    fc.nat(1),
    fc.constantFrom("a", "b", "c"),
  );
  const property = fc.asyncProperty(fc.array(move, { minLength: 10, maxLength: 20 }), async (moves) => {
    const board = await openBoard({ limits: { workers: 3 } });
    const planned = [card("a", { owns: ["a/**"] }), card("b", { owns: ["b/**"] }), card("c", { after: ["a"] })];
    const plan = { dir: tempDir(), workspace: "dir", cards: planned };
    const swarms = [await board.start(plan), await board.start(plan)];
    for (const [name, which, key] of moves) {
      await Promise.resolve(MOVES[name](swarms[which], key)).catch((error) => expect(error).toBeInstanceOf(Refusal));
      const { scheduler, capacity } = board.runtime.dispatcher;
      expect(stateOf(scheduler)).toEqual(stateOf(schedulerOf(board.runtime.store, capacity, scheduler.liveState)));
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 15 });
});
