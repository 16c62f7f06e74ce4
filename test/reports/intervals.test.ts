import fc from "fast-check";
import { expect, test } from "vitest";
import { Cover, coversOf } from "../../lib/features/reports/intervals";
import { workOf } from "../../lib/features/reports/measure";
import { spendingOf } from "../../lib/features/reports/spending";

const cover = (...pairs) => new Cover(pairs.map(([start, end]) => ({ start, end })));
const request = (start, end, more = {}) => ({
  ...{ startedAt: start * 1000, endedAt: end * 1000, url: "http://model", estimated: false },
  ...{ inputTokens: 100, outputTokens: 10, cachedTokens: 0, usd: 1, ...more },
});
const run = (requests, spans, kind = "model") => ({
  kind,
  requests,
  ledger: spans && { spans: spans.map(([kind, start, end]) => ({ kind, start: start * 1000, end: end * 1000 })) },
});

test("a cover counts overlapping and touching intervals once, and empty ones not at all", () => {
  const merged = cover([5, 8], [0, 2], [1, 3], [3, 4], [6, 7], [9, 9], [12, 10]);
  expect([merged.intervals, merged.length]).toEqual([cover([0, 4], [5, 8]).intervals, 7]);
});

test("sharing and subtracting agree with counting each moment", () => {
  const pairs = fc.array(fc.tuple(fc.nat(30), fc.nat(30)), { maxLength: 6 });
  const has = (some, moment) => some.some(([start, end]) => start <= moment && moment < end);
  fc.assert(
    fc.property(pairs, pairs, (a, b) => {
      const inA = Array.from({ length: 30 }, (_, moment) => moment).filter((moment) => has(a, moment));
      const outsideB = inA.filter((moment) => !has(b, moment)).map((moment) => [moment, moment + 1]);
      expect(cover(...a).shares(cover(...b))).toBe(inA.length - outsideB.length);
      expect(cover(...a).without(cover(...b)).intervals).toEqual(cover(...outsideB).intervals);
    }),
  );
});

test("a state lasts until the next change, and the last for ever", () => {
  const covers = coversOf(
    [
      [0, "a"],
      [2, null],
      [5, "b"],
      [6, "a"],
    ].map(([at, state]) => ({ at, state })),
  );
  expect([...covers].map(([state, its]) => [state, its.shares(cover([0, 10]))])).toEqual([
    ["a", 6],
    ["b", 1],
  ]);
});

test("one agent's model and tools never overlap, and two agents' can", () => {
  const first = run(
    [request(0, 4)],
    [
      ["tool", 4, 8],
      ["tool", 5, 6],
    ],
  );
  expect(workOf([first])).toEqual({ modelSeconds: 4, toolSeconds: 4, overlapSeconds: 0, overlap: 0 });
  const second = run(
    [request(4, 7)],
    [
      ["endpoint_limit", 0, 4],
      ["check", 7, 10],
    ],
  );
  expect(workOf([first, second])).toEqual({ modelSeconds: 7, toolSeconds: 7, overlapSeconds: 3, overlap: 0.3 });
});

test("a prompt on a program's own login is model time only where no tool ran and nothing was awaited", () => {
  const spans = [
    ["tool", 2, 9],
    ["permission", 3, 7],
  ];
  expect(workOf([run([request(0, 10, { url: null })], spans, "acp")])).toMatchObject({
    modelSeconds: 3,
    toolSeconds: 3,
  });
});

test("the time of a lost or an external run is unknown", () => {
  expect(Object.values(workOf([run([], null), run([], [], "external")]))).toEqual([null, null, null, null]);
});

test("spending is unknown wherever it was not reported", () => {
  expect(new Set(Object.values(spendingOf([])))).toEqual(new Set([null]));
  const [counted, guessed] = [request(0, 1, { cachedTokens: 80 }), request(1, 2, { estimated: true })];
  expect(spendingOf([counted])).toMatchObject({ turns: 1, promptReuse: 0.8, usd: 1 });
  expect(spendingOf([counted, guessed])).toMatchObject({ turns: 2, inputTokens: 200, promptReuse: 0.8, usd: null });
  expect(spendingOf([guessed])).toMatchObject({ cachedTokens: null, promptReuse: null });
  expect(spendingOf([request(0, 1, { url: null })])).toMatchObject({ turns: null, usd: 1 });
});
