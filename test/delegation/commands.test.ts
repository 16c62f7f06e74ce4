import { expect, test } from "vitest";
import { installation } from "../../lib/system/installation";
import { newUser } from "../support/server";

const MUSTER = `"${process.execPath}" "${installation.bin}"`;

test("`muster run` inside a card delegates, and prints the real answer at every depth, with one worker", async () => {
  const profiles = { middle: { command: `${MUSTER} run inner.yaml` }, leaf: { command: "echo forty-two" } };
  const user = newUser({ limits: { workers: 1 }, profiles });
  user.write("outer.yaml", { cards: [{ key: "m", prompt: "Find out.", profile: "middle" }] });
  user.write("inner.yaml", {
    profile: "leaf",
    phases: [{ cards: [{ key: "a", title: "A" }] }, { cards: [{ key: "b", title: "B" }] }],
  });
  const { code, stdout } = await user.run({ cards: [{ key: "top", run: `${MUSTER} run outer.yaml` }] }, "--json").ended;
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

test("a card's plan cannot bring a command or a gate, and is told the line", async () => {
  const user = newUser({ profiles: { leaf: { command: "true" } } });
  user.write("command.yaml", { cards: [{ run: "touch ran" }] });
  user.write("gate.yaml", "profile: leaf\nphases:\n  - approve: true\n    cards: [{ title: A }]\n");
  const cards = ["command", "gate"].map((key) => ({ key, run: `${MUSTER} run ${key}.yaml` }));
  const result = JSON.parse((await user.run({ cards }, "--json").ended).stdout);
  expect(result.cards.map(({ error }) => error)).toEqual([
    expect.stringContaining('Only the owner may set "run"'),
    expect.stringMatching(/gate\.yaml:3 .* cannot set "approve"/),
  ]);
});
