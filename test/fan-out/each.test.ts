import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { complete } from "../support/model-server";
import { boardOnRepository } from "../trust/support";
import { listing, night } from "./support";

const each = (run, more) => ({ key: "do", each: "find.files", run, ...more });
const TOUCH = 'touch "$MUSTER_ITEM"; echo "made $MUSTER_ITEM"';

test("each item gets a child with the card's check, and the results come in the list's order", async () => {
  const { swarm, card, files, api, id, repo } = await night([
    listing({ files: ["slow", "quick"] }),
    each(`test $MUSTER_ITEM = quick || until [ -e ~/quick ]; do sleep 0.05; done; touch ~/quick; ${TOUCH}`, {
      check: 'test -e "$MUSTER_ITEM"',
    }),
    { key: "last", after: "do", run: "ls slow quick" },
  ]);
  expect(swarm.status).toBe("done");
  const parent = await card("do");
  expect(parent).toMatchObject({ after: ["find"], trust: "verified" });
  expect(parent.handoff.data.results.map(({ summary }) => summary)).toEqual(["made slow", "made quick"]);
  expect(await api.getCard({ id: id("do-1") })).toMatchObject({
    parent: "do",
    role: "item",
    item: "slow",
    title: "slow",
  });
  expect([files(), swarm.git.cards]).toEqual([["quick", "slow"], 2]);
  expect((await api.getCardDiff({ id: id("do") })).files.map(({ path }) => path)).toEqual(["quick", "slow"]);
  await api.mergeSwarm({ id: swarm.id });
  expect(repo.filesOn("main")).toEqual(["quick", "shared.txt", "slow"]);
});

test("an item is data, even to a command that runs what it reads", async () => {
  const items = ["$(touch ~/ran)", "a\ntouch ~/ran", { b: [1] }, null, 7];
  const { card, dir } = await night(
    [listing({ files: items }), each('sh 2>/dev/null; printf %s "$MUSTER_ITEM"', { title: "Print" })],
    {
      plan: { workspace: "scratch" },
    },
  );
  const { results } = (await card("do")).handoff.data;
  expect(results.map(({ summary }) => summary)).toEqual(["$(touch ~/ran)", "a\ntouch ~/ran", '{"b":[1]}', "null", "7"]);
  expect(existsSync(join(dir, "ran"))).toBe(false);
});

test("an agent is told its own item, and not the whole list", async () => {
  const script = ({ body }) =>
    complete(
      JSON.stringify(body.messages)
        .match(/apple|pear/g)
        .join(),
    );
  const { card } = await night(
    [listing({ files: ["apple", "pear"] }), { key: "do", each: "find.files", prompt: "Name it.", profile: "agent" }],
    { script },
  );
  expect((await card("do")).handoff.data.results.map(({ summary }) => summary)).toEqual(["apple", "pear"]);
});

test("an empty list is done at once, and anything but a list fails the card and is shown", async () => {
  const card = (key, field) => ({ key, each: `find.${field}`, run: "false" });
  const { swarm } = await night([
    listing({ none: [], text: "a b" }),
    card("empty", "none"),
    card("typo", "nine"),
    card("text", "text"),
  ]);
  const [, empty, typo, text] = swarm.cards;
  expect([swarm.cards.length, empty.status, empty.handoff.data]).toEqual([4, "done", { results: [] }]);
  expect(typo.error).toBe('The data of find has no field "nine". It is {"none":[],"text":"a b"}');
  expect(text.error).toBe('"text" in the data of find is no list. It is "a b"');
});

test("the plan's check catches what it can", async () => {
  const { begin } = await boardOnRepository();
  const find = {
    ...listing({}),
    output: { type: "object", properties: { files: { type: "array" }, note: { type: "string" } } },
  };
  for (const [card, message] of [
    [{ each: "find.flies" }, 'Did you mean "files"?'],
    [{ each: "find.note" }, "is of the type string"],
    [{ each: "fnid.files" }, 'Did you mean "find"?'],
    [{ each: "find" }, "such as find.files"],
    [{ each: "find.files", bestOf: 2 }, "and not both"],
    [{ bestOf: 1 }, "must be a"],
    [{ bestOf: ["agent", "agent"] }, 'so remove "run"'],
  ])
    await expect(begin([find, { run: "true", ...card }])).rejects.toThrow(message);
  await expect(begin(undefined, { phases: [{ need: 1, cards: [find, each("true")] }] })).rejects.toThrow('has "need"');
});

test("a failed item is retried alone, and a retry of the card takes the rest with its mended command", async () => {
  const { api, id, statuses, card, dir, files } = await night([
    listing({ files: ["a", "b", "c"] }),
    each(`echo >> ~/ran-$MUSTER_ITEM; test $MUSTER_ITEM = a -o -e ~/mended && { ${TOUCH}; }`),
    { key: "last", after: "do", run: "true" },
  ]);
  expect((await card("do")).error).toContain("do-2 and do-3 are not done");
  writeFileSync(join(dir, "mended"), "");
  await api.retryCard({ id: id("do-2") });
  expect(await statuses()).toMatchObject({ do: "failed", "do-2": "done", "do-3": "failed", last: "queued" });
  await api.editCard({ id: id("do"), run: 'touch "new-$MUSTER_ITEM"' });
  await api.retryCard({ id: id("do") });
  expect(new Set(Object.values(await statuses()))).toEqual(new Set(["done"]));
  expect(files()).toEqual(["a", "b", "new-c"]);
});

test("a list past the bound asks, and the owner's answer lets it go on", async () => {
  const { api, id, swarm, now } = await night([listing({ files: [1, 2, 3] }), each("true")], {
    delegation: { maxCards: 2 },
  });
  expect([swarm.status, swarm.cards.length]).toEqual(["needs_you", 2]);
  expect(swarm.cards[1].waitingOn.text).toContain("It has 3 items");
  await api.answerCard({ id: id("do"), text: "Carry on." });
  expect([(await now()).status, (await now()).cards.length]).toEqual(["done", 5]);
});

test("each item is reviewed, and can be followed up, dropped and brought back by itself", async () => {
  const { api, id, statuses, card, files, read } = await night([
    listing({ files: ["a", "b"] }),
    each('echo x >> "$MUSTER_ITEM"', { review: true }),
    { key: "last", after: "do", run: "true" },
  ]);
  expect(await statuses()).toMatchObject({ do: "running", "do-1": "review", "do-2": "review" });
  for (const key of ["do-1", "do-2"]) await api.approveCard({ id: id(key) });
  expect(await statuses()).toMatchObject({ do: "done", last: "done" });

  await api.requestChanges({ id: id("do-1"), text: "Again." });
  await statuses();
  await api.approveCard({ id: id("do-1") });
  expect([(await card("last")).flags[0].kind, read("a")]).toEqual(["outdated", "x\nx"]);

  await api.dropCard({ id: id("do-2") });
  expect([await statuses(), files()]).toMatchObject([{ do: "done", "do-2": "dropped" }, ["a"]]);
  await api.undoDrop({ id: id("do-2") });
  expect([await statuses(), files()]).toMatchObject([{ do: "done", "do-2": "done" }, ["a", "b"]]);

  await api.dropCard({ id: id("do") });
  expect([await statuses(), files()]).toMatchObject([{ do: "dropped", "do-1": "dropped", last: "dropped" }, []]);
  await api.undoDrop({ id: id("do") });
  expect([new Set(Object.values(await statuses())), files()]).toEqual([new Set(["done"]), ["a", "b"]]);
});

test("after its source is dropped and done again, only the new list is worked on", async () => {
  const { api, id, statuses, files } = await night([listing({ files: ["old"] }), each(TOUCH)]);
  await api.dropCard({ id: id("find") });
  await api.retryCard({ id: id("do") });
  expect(await statuses()).toMatchObject({ do: "queued", "do-1": "queued" });
  await api.editCard({ id: id("find"), run: listing({ files: ["new"] }).run });
  await api.retryCard({ id: id("find") });
  expect([await statuses(), files()]).toMatchObject([{ do: "done", "do-1": "cancelled", "do-2": "done" }, ["new"]]);
});

test("what is said to the card reaches its items, and a request for changes goes to them all", async () => {
  const { api, id, statuses, read } = await night([
    listing({ files: ["a", "b"] }),
    each('grep -o "Say [a-z]*" > "$MUSTER_ITEM"', { title: "Obey" }),
  ]);
  await api.commentCard({ id: id("do"), text: "Say hello." });
  await api.retryCard({ id: id("do") });
  expect([await statuses(), read("a")]).toMatchObject([{ do: "done" }, "Say hello"]);
  await api.requestChanges({ id: id("do"), text: "Say more." });
  expect([await statuses(), read("b")]).toMatchObject([{ do: "done" }, "Say hello\nSay more"]);
});
