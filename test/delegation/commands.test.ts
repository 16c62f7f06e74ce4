import { expect, test } from "vitest";
import { newUser } from "../support/server";

test("`muster run` inside a card delegates, and prints the real answer at every depth, with one worker", async () => {
  const profiles = { middle: { command: "muster run inner.yaml" }, leaf: { command: "echo forty-two" } };
  const user = newUser({ limits: { workers: 1 }, profiles });
  user.write("outer.yaml", { cards: [{ key: "m", prompt: "Find out.", profile: "middle" }] });
  user.write("inner.yaml", {
    profile: "leaf",
    phases: [{ cards: [{ key: "a", title: "A" }] }, { cards: [{ key: "b", title: "B" }] }],
  });
  const { code, stdout } = await user.run({ cards: [{ key: "top", run: "muster run outer.yaml" }] }, "--json").ended;
  const { cards } = JSON.parse(stdout);
  expect(code).toBe(0);
  expect(cards.map(({ key, parent, after }) => [key, parent, after])).toEqual([
    ["top", null, []],
    ["m", "top", []],
    ["a", "m", []],
    ["b", "m", ["a"]],
  ]);
  expect(cards[0].handoff.summary).toContain("forty-two");
});

test("every line of every answer is printed, however many children there are", async () => {
  const user = newUser({ profiles: { leaf: { command: 'echo heading; echo "answer of $MUSTER_CARD"' } } });
  user.write("inner.yaml", { profile: "leaf", cards: [..."abcd"].map((key) => ({ key, title: key })) });
  const { stdout } = await user.run({ cards: [{ key: "top", run: "muster run inner.yaml" }] }).ended;
  expect(stdout.match(/answer of ./g)).toEqual([..."abcd"].map((key) => `answer of ${key}`));
});

test("under the sequential policy, `muster add` prints only an id, so the answer goes into the handoff", async () => {
  const user = newUser({ delegation: { sequential: true }, profiles: { leaf: { command: "echo forty-two" } } });
  const { stdout } = await user.run({ cards: [{ run: "muster add --profile leaf Ask" }] }, "--json").ended;
  expect(JSON.parse(stdout).cards[0].handoff.summary).toContain("forty-two");
});

test("a card waits for its child by key", async () => {
  const user = newUser({ limits: { workers: 1 }, profiles: { leaf: { command: "echo forty-two" } } });
  const run = "muster add --profile leaf --key sum Ask >&2 && muster wait sum";
  const { stdout } = await user.run({ cards: [{ run }] }, "--json").ended;
  expect(JSON.parse(stdout).cards[0].handoff.summary).toBe("forty-two");
});

test("a card's plan cannot bring a command or a gate, and is told the line", async () => {
  const user = newUser({ profiles: { leaf: { command: "true" } } });
  user.write("command.yaml", { cards: [{ run: "touch ran" }] });
  user.write("gate.yaml", "profile: leaf\nphases:\n  - approve: true\n    cards: [{ title: A }]\n");
  const cards = ["command", "gate"].map((key) => ({ key, run: `muster run ${key}.yaml` }));
  const result = JSON.parse((await user.run({ cards }, "--json").ended).stdout);
  expect(result.cards.map(({ error }) => error)).toEqual([
    expect.stringContaining('Only the owner may set "run"'),
    expect.stringMatching(/gate\.yaml:3 .* cannot set "approve"/),
  ]);
});
