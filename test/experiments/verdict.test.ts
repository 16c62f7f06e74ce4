import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { turnsOf } from "../../lib/board/experiment";
import { differenceOfMeans, meanOf, shareOf } from "../../lib/features/experiments/statistics/intervals";
import { summarize } from "../../lib/features/experiments/statistics/summary";
import { verdictOn } from "../../lib/features/experiments/statistics/verdict";

const designOf = (measure, names, tasks = 1, trials = 5) => ({
  measure,
  trials,
  tasks: Array(tasks).fill({}),
  variants: names.map((name) => ({ name, single: name === "single" })),
});

function randomFrom(seed) {
  const draws = fc.sample(fc.noBias(fc.integer({ min: 1, max: 999_999 })), { seed, numRuns: 400 });
  return () => draws.pop() / 1_000_000;
}

/** Times with a long tail, as agents' have, on tasks of very different sizes. */
function experiment(design, seed, effects = {}) {
  const random = randomFrom(seed);
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  const trials = turnsOf(design).map(({ variant: index, task, round }) => {
    const { name } = design.variants[index];
    const { slower = 1, succeeds = 0.6 } = effects[name] ?? {};
    return {
      variant: name,
      round,
      seconds: 60 * 4 ** task * slower * Math.exp(0.3 * normal()),
      success: random() < succeeds,
    };
  });
  return verdictOn(design, trials);
}

const differences = (design, effects) =>
  Array.from({ length: 200 }, (_, seed) => experiment(design, seed, effects)).filter(
    ({ kind }) => kind === "difference",
  ).length;

describe("of 200 seeded experiments", () => {
  test.each([
    ["time", 2, 1],
    ["time", 5, 3],
    ["success", 2, 1],
    ["success", 5, 3],
  ])(
    "on identical variants, at most a tenth report a difference in %s (%i variants, %i tasks)",
    (measure, variants, tasks) => {
      expect(differences(designOf(measure, [..."abcde"].slice(0, variants), tasks))).toBeLessThanOrEqual(20);
    },
  );

  test("nearly all find a planted difference", () => {
    expect(differences(designOf("time", ["a", "b"]), { b: { slower: 3 } })).toBeGreaterThanOrEqual(180);
    expect(
      differences(designOf("success", ["a", "b"], 3), { a: { succeeds: 0.2 }, b: { succeeds: 0.9 } }),
    ).toBeGreaterThanOrEqual(180);
  });
});

test("the verdict is against the single agent, and says when there is none to give", () => {
  const design = designOf("time", ["team", "single", "twin"]);
  expect(experiment(design, 1, { team: { slower: 0.1 } }).text).toBe(
    '"team" is faster than "single". There is no detectable difference in time between "single" and "twin".',
  );
  expect(experiment(designOf("time", ["a", "b"], 1, 2), 1).kind).toBe("unknown");
  const unpriced = turnsOf(design).map(({ variant, round }) => ({
    variant: design.variants[variant].name,
    round,
    usd: null,
  }));
  expect(verdictOn({ ...design, measure: "cost" }, unpriced).text).toContain("cost of some trials is unknown");
});

test("intervals match the tables", () => {
  expect(meanOf([1, 2, 3, 4, 5]).high).toBeCloseTo(3 + 2.776 * Math.sqrt(0.5), 2);
  expect(shareOf([true, true, true, true, true]).low).toBeCloseTo(0.566, 3);
  expect(differenceOfMeans([11, 12, 13, 14, 15], [1, 2, 3, 4, 5], 0.05).low).toBeCloseTo(10 - 2.306, 2);
});

test("overhead and efficiency are against the single agent's turns", () => {
  const trial = (variant, round, turns, success) => ({ variant, round, turns, success, cancelledCleanly: null });
  const trials = [trial("single", 1, 10, true), trial("team", 1, 20, true), trial("team", 2, 30, false)];
  expect(summarize(designOf("time", ["single", "team"]), trials)).toMatchObject([
    { overhead: 0, efficiency: 1 },
    { overhead: 1.5, efficiency: 0.2 },
  ]);
});
