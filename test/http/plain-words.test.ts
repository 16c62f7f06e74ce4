import { expect, test } from "vitest";
import { idsIn, inPlainWords } from "../../components/data/plain-words";
import { card, openBoard } from "../support/board";

const NOTHING = { titleOf: () => undefined, labelOf: () => undefined };

async function worded(request, ...known) {
  const refusal = await request.catch((error) => error);
  inPlainWords(refusal, { ...NOTHING, titleOf: (id) => known.find((each) => each.id === id)?.title });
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
  inPlainWords(refusal, NOTHING);
  expect(refusal.faults[0].message).toBe(message);
});

test.each([
  ['"maxBatch" and "freeDisk" differ.', [], "“Max batch” and “Free disk” differ."],
  [
    '"overlap" must be "skip" or "allow", not "title".',
    ["overlap"],
    '“Overlap” must be "skip" or "allow", not "title".',
  ],
  ['The endpoint "myServer" needs a "url".', ["endpoints", "myServer"], 'The endpoint "myServer" needs an “Address”.'],
  ['The card "fn9dfcxs6qw" waits for bn9dfcxs6qw.', [], "The card waits for something that is no longer here."],
])("a field or an id that nobody listed is not shown raw: %s", (message, path, expected) => {
  const refusal = { code: "bad_input", message, faults: [{ path, message }] };
  inPlainWords(refusal, { ...NOTHING, labelOf: (field) => (field === "url" ? "Address" : undefined) });
  expect(refusal.message).toBe(expected);
});

test("titles are sought only for the ids that a person would read", () => {
  const message = "The card fn9dfcxs6qw is on muster/bn9dfcxs6qw. Bring it back first: muster unshelve cn9dfcxs6qw";
  expect(idsIn({ message })).toEqual(["fn9dfcxs6qw"]);
});
