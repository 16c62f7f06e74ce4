import { expect, test } from "vitest";
import { MESSAGING } from "../../lib/board/message";
import { FORBIDDEN } from "../support/tokens";
import { claimable, hybrid } from "./support";

test("cards and people add to the notes under their own names, and interrupt nobody", async () => {
  const board = await claimable(hybrid("a", "b"));
  const [a, b, { id }] = [await board.next(), await board.next(), board.swarm];
  await a.addNote({ id, text: "The API pages by cursor." });
  await board.api.addNote({ id, text: "Keep it small." });
  expect((await b.listNotes({ id })).notes).toMatchObject([
    { card: { key: "a" }, text: "The API pages by cursor." },
    { card: null, author: { role: "owner" }, text: "Keep it small." },
  ]);
  expect((await b.readMessages({})).received).toEqual([]);
});

test("neither a run nor an agent writes in the notes of another's swarm", async () => {
  const board = await claimable(hybrid("a"));
  const a = await board.next();
  const { id } = await board.start(hybrid("b"));
  await expect(a.listNotes({ id })).rejects.toMatchObject(FORBIDDEN);
  for (const api of [a, (await board.as("agent")).api])
    await expect(api.addNote({ id, text: "Hello." })).rejects.toMatchObject(FORBIDDEN);
});

test("a card's notes are bounded, and it crowds out no other", async () => {
  const board = await claimable(hybrid("a", "b"));
  const [a, b, { id }] = [await board.next(), await board.next(), board.swarm];
  await Promise.all(Array.from({ length: MESSAGING.notesPerAuthor }, () => a.addNote({ id, text: "Again." })));
  await expect(a.addNote({ id, text: "Again." })).rejects.toThrow("Put the rest in your result");
  expect((await b.addNote({ id, text: "Mine." })).card.key).toBe("b");
});
