import { expect, test } from "vitest";
import { noLongerPassing } from "../../lib/checks/output/passed";

test.each([
  ["TAP", (name, at) => `ok ${at + 1} ${name}`],
  ["Go", (name, at) => `--- PASS: ${name} (0.0${at}s)`],
  ["Rust", (name) => `test ${name} ... ok`],
  ["pytest", (name, at) => `tests/test_a.py::${name} PASSED [ ${at}0%]`],
  ["Mocha", (name, at) => `  ✔ ${name} (${at}ms)`],
])("new tests do not make up for one that %s no longer runs", (_, line) => {
  const run = (...names) => names.map(line).join("\n");
  expect(noLongerPassing(run("adds", "adds", "halves"), run("halves", "adds", "pads", "pads"))).toEqual(["adds"]);
  expect(noLongerPassing(run("adds", "halves"), run("doubles", "halves", "adds"))).toEqual([]);
});

test("a skipped test is not one that passed", () => {
  expect(noLongerPassing("ok 1 - adds", "ok 1 - adds # SKIP")).toEqual(["adds"]);
});

test("a name may hold what differs in each run", () => {
  expect(noLongerPassing("ok 1 wrote /tmp/a1b", "ok 1 wrote /tmp/9zz")).toEqual([]);
});

test("nothing follows from a runner that names only some of its tests", () => {
  expect(noLongerPassing("  ✓ is slow 400ms\n      Tests  3 passed (3)", "      Tests  4 passed (4)")).toEqual([]);
});
