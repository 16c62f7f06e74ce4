import { expect, test } from "vitest";
import { card } from "../support/board";
import { faultsOf, sound } from "../support/plans";

test("every fault is reported at once, in order, with its file and line", () => {
  const plan = `workers: many
phases:
  - name: Research
    mode: paralel
    cards:
      - { key: a, prompt: Look., profile: reseacher }
      - { key: build, run: make, atempts: 2 }
      - { key: c, run: make, after: [biuld] }
      - { key: c, run: make, timeout: soon }
      - { key: d, prompt: Think. }`;
  expect(faultsOf(plan)).toEqual([
    'plan.yaml:1  "workers" must be a whole number, 1 or more, not "many".',
    'plan.yaml:4  "mode" must be parallel or sequential, not "paralel".',
    'plan.yaml:6  No profile "reseacher". Did you mean "researcher"?',
    'plan.yaml:7  Unknown key "atempts". Did you mean "attempts"?',
    'plan.yaml:8  No card "biuld". Did you mean "build"?',
    'plan.yaml:9  "timeout" must be a number of seconds, or a time such as 90s, 10m or 1.5h, not "soon".',
    'plan.yaml:9  Two cards have the key "c". Rename one.',
    'plan.yaml:10  The card "d" has nobody to do it. Give it a "profile" or a "run" command.',
  ]);
});

test("faults in JSON have their lines too", () => {
  const text = JSON.stringify({ cards: [card("a", { after: ["z"] })] }, null, 2);
  expect(faultsOf(text)).toEqual([expect.stringMatching(/^plan.yaml:6 {2}No card "z"/)]);
});

test.each([
  [
    "a → b → c → a is a cycle",
    { cards: [card("a", { after: "c" }), card("b", { after: "a" }), card("c", { after: "b" })] },
  ],
  ["a waits for itself", { cards: [card("a", { after: "a" })] }],
  [
    'a → b → a is a cycle: b is in the phase "Late", which waits for the phase "Early"',
    {
      phases: [
        { name: "Early", cards: [card("a", { after: "b" })] },
        { name: "Late", cards: [card("b")] },
      ],
    },
  ],
  [
    'a → b → a is a cycle: a comes before b in the sequential phase "Steps"',
    { phases: [{ name: "Steps", mode: "sequential", cards: [card("a", { after: "b" }), card("b")] }] },
  ],
  ['Unknown key "depends_on". Did you mean "after"?', { cards: [card("a"), card("b", { depends_on: ["a"] })] }],
  ["To name several cards, write [a, b]", { cards: [card("a"), card("b"), card("c", { after: "a, b" })] }],
  ['No board "opps". Did you mean "ops"?', { board: "opps", cards: [card("a")] }],
  ["needs 2 done but has 1 card", { phases: [{ need: 2, cards: [card("a")] }] }],
  ["a may be cancelled", { phases: [{ need: 1, cards: [card("a")] }, { cards: [card("b", { after: "a" })] }] }],
  ['both "phases" and "cards"', { phases: [{ cards: [card("a")] }], cards: [card("b")] }],
  ['both a "profile" and a "run"', { cards: [{ run: "true", profile: "researcher" }] }],
  ["There is no directory /no/such/place", { dir: "/no/such/place", cards: [card("a")] }],
  ['with its cards under "cards"', [card("a")]],
  ["The plan has no cards", { title: "Empty" }],
])("a plan is refused with: %s", (message, plan) => {
  expect(faultsOf(JSON.stringify(plan))).toEqual([expect.stringContaining(message)]);
});

test("a card may wait for one in a later phase that has no barrier", () => {
  const plan = { phases: [{ cards: [card("a", { after: "b" })] }, { barrier: false, cards: [card("b")] }] };
  expect(faultsOf(JSON.stringify(plan))).toEqual([]);
});

test("the request's board is only for a plan that names none", () => {
  expect(sound({ cards: [card("a")] }, { board: "ops" }).board).toBe("ops");
  expect(sound({ board: "default", cards: [card("a")] }, { board: "ops" }).board).toBe("default");
});
