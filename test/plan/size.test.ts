import { expect, test } from "vitest";
import { cards } from "../support/board";
import { faultsOf, sound } from "../support/plans";

const times = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

test("100,000 cards are accepted, and one more is refused however the key is spelt", () => {
  const most = cards("c", 100_000);
  expect(sound({ cards: most }).cards).toHaveLength(100_000);
  expect(() => sound({ phases: [{ Cards: most }, { cards: [{}] }] })).toThrow(
    "100,001 cards, and the limit is 100,000",
  );
});

test.each([
  ["form", cards("c", 100_000, { attempts: 0, tiemout: 1 })],
  ["meaning", cards("c", 5_000, { after: "nothing" })],
])("a huge plan full of faults of %s gets the first 200", (_, faulty) => {
  const faults = faultsOf(JSON.stringify({ cards: faulty }));
  expect(faults).toHaveLength(201);
  expect(faults[0]).toContain("There are more faults than these 200");
});

test.each([
  ["lists", `x-0: &a0 []\n${times(12, (n) => `x-${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`)}`],
  ["merges", `x-0: &a0 { run: x }\n${times(40, (n) => `x-${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}] }`)}`],
  ["long text", `x-0: &a ${"z".repeat(100_000)}\ncards:\n${times(1000, () => "- { run: *a }")}`],
])("aliases that multiply %s are refused", (_, text) => {
  expect(faultsOf(text)).toEqual([expect.stringContaining("With its aliases written out, this is over 16 MB")]);
});
