import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { card, cards } from "../support/board";
import { newUser, serve } from "../support/server";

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

test.each([
  ["its header", 0],
  ["its cards", 200_000],
])("a database with damage from %s on gives one clear error, and is left alone", async (_, from) => {
  const user = newUser();
  const server = await user.serve();
  await server.start({ cards: cards("c", 500) }, { draft: true });
  await server.kill("SIGTERM");
  const damaged = readFileSync(user.home.database).fill("x", from);
  writeFileSync(user.home.database, damaged);

  for (const start of [() => user.muster(["serve", "--port", "0"]), () => user.run({ cards: [card("a")] })]) {
    const { code, stderr } = await start().ended;
    expect([code, stderr]).toEqual([2, expect.stringMatching(/^The database \S+ is damaged\..*backup.*\n$/)]);
  }
  expect(readFileSync(user.home.database).equals(damaged)).toBe(true);
});
