import { expect, test } from "vitest";
import { OWNER } from "../../lib/board/event";
import { cards, start } from "../support/board";

test("a change reads a running card as it is stored, after a move and after a change that was undone", async () => {
  const swarm = await start({ workers: 1, cards: cards("c", 2) });
  const { dispatcher, store } = swarm.board.runtime;
  const id = swarm.idOf("c1");
  const read = () => dispatcher.change(OWNER, (tx) => tx.store.cards.get(id));
  expect(await read()).toEqual(store.cards.get(id));

  await swarm.do("moveCard", "c2", { phase: "Cards", before: id });
  expect(await read()).toMatchObject({ status: "running", position: 1 });

  const undone = dispatcher.change(OWNER, (tx) => {
    tx.changeCard({ next: { ...tx.store.cards.get(id), priority: 9 }, type: "card.reordered" });
    throw new Error("Refused.");
  });
  await expect(undone).rejects.toThrow("Refused.");
  expect(await read()).toEqual({ ...store.cards.get(id), priority: 0 });
});
