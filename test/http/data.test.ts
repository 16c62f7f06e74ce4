import { expect, test } from "vitest";
import { card } from "../support/board";
import { serve } from "../support/server";

test("24 writers at once lose no acknowledged write, though the server is killed among them", async () => {
  const server = await serve();
  const { id } = await server.start({ cards: [card("first")] }, { draft: true });
  const acknowledged = [];
  async function write(_, writer) {
    for (let count = 0; ; count++) {
      const { key } = await server.api.addCard({ id, card: card(`${writer}-${count}`) });
      if (acknowledged.push(key) === 240) server.command.child.kill("SIGKILL");
    }
  }
  await Promise.allSettled(Array.from({ length: 24 }, write));
  expect(acknowledged.length).toBeGreaterThanOrEqual(240);
  const swarm = await (await server.user.serve()).api.getSwarm({ id });
  expect(swarm.cards.map(({ key }) => key)).toEqual(expect.arrayContaining(acknowledged));
});
