import { expect, test } from "vitest";
import { inPlainWords } from "../../components/data/plain-words";
import { card, openBoard } from "../support/board";

async function worded(request, ...known) {
  const refusal = await request.catch((error) => error);
  inPlainWords(refusal, (id) => known.find((each) => each.id === id)?.title);
  return refusal.message;
}

test("the web app words a refusal with titles and labels, and with no command", async () => {
  const board = await openBoard();
  const { api } = board;
  const idea = await api.createCard({ card: { title: "An idea" }, draft: true });
  expect(await worded(api.queueCard({ id: idea.id }), idea)).toMatch(/^Nobody can do “An idea”\. /);
  expect(await worded(api.approveCard({ id: idea.id }), idea)).toContain("card “An idea”");
  expect(await worded(api.retryCard({ id: "bbbbbbbbbbb" }))).toBe("This card no longer exists.");

  const swarm = await board.start({ title: "Old", cards: [card("check")] });
  const edit = await worded(api.editSwarm({ id: swarm.id, workers: 0 }));
  expect(edit).toMatch(/^“Workers” must be/);
  await swarm.finishAll();
  expect(await worded(swarm.do("retryCard", "check"))).toContain('"check"');
  await swarm.do("shelveSwarm");
  expect(await worded(api.editSwarm({ id: swarm.id, title: "New" }))).toBe(
    'The swarm "Old" is shelved. Bring it back first.',
  );
});

test("a fault in a written plan keeps the plan's own keys", () => {
  const message = 'Give it a "profile".';
  const refusal = { code: "bad_input", message, faults: [{ path: [], message, line: 2 }] };
  inPlainWords(refusal, () => undefined);
  expect(refusal.faults[0].message).toBe(message);
});
