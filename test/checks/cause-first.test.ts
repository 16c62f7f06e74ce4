import { expect, test } from "vitest";
import { causeFirst } from "../../lib/checks/output/cause-first";

const PASSING = Array.from({ length: 40 }, (_, at) => `ok ${at + 1} handles an error`).join("\n");
const TESTS = `> shop@1.0.0 test\n> tape test\n\nTAP version 13\n${PASSING}\n\n1..40\n# tests 40\n# pass  40\n\n# ok`;
const COVERAGE = `
----------|----------|----------|----------|
File      |  % Stmts | % Branch |  % Lines |
----------|----------|----------|----------|
 cart.js  |      100 |    99.85 |       80 |
----------|----------|----------|----------|`;
const AUDIT = `
> shop@1.0.0 posttest
> npm audit

npm warn audit 405 Method Not Allowed
npm error audit endpoint returned an error
npm error A complete log of this run can be found in: debug.log`;
const LOW = "ERROR: Coverage for lines (80%) does not meet global threshold (90%)";
const TRACEBACK = `Traceback (most recent call last):\n  File "a.py", line 1\n    import cart\nImportError: no cart`;

test.each([
  ["a missing program", `${TESTS}\nsh: 1: tsc: not found`, /^sh: 1: tsc: not found$/],
  ["a later script", TESTS + COVERAGE + AUDIT, /^In the script "posttest": npm error audit endpoint.*405 Method/s],
  ["a failed test", `${PASSING}\nnot ok 41 adds\n${PASSING}\n# fail  1${COVERAGE}`, /^FAILED adds$/],
  ["a test that the sandbox stopped", "not ok 1 gets\n# fail  1\nThe sandbox refused.", /^FAILED gets\n+The sandbox/],
  ["low coverage", `${TESTS}\n${LOW}${COVERAGE}`, /^.*ERROR: Coverage for lines/],
  ["a traceback", TRACEBACK, /^ImportError: no cart\n.*a\.py/s],
  ["an unknown runner", `${"fine\n".repeat(100)}3 went wrong`, /^3 went wrong\n/],
])("%s is told first, and without the tests that passed", (_, output, expected) => {
  expect(causeFirst(output)).toMatch(expected);
  expect(causeFirst(output)).not.toContain("handles an error");
});
