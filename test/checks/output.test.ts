import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { couldNotStart, lacksOnlyNewTests } from "../../lib/checks/output/causes";
import { passedIn } from "../../lib/checks/output/counts";
import { failingNames, failuresIn } from "../../lib/checks/output/failures";
import { tempDir } from "../support/temp";

interface Sample {
  output: string;
  names: string[];
  passed?: number;
  shows: string[];
  hides?: string[];
}

const SAMPLES = {
  tape: {
    output: `TAP version 13
# nested keys
ok 1 should be strictly equal
not ok 2 should be deeply equivalent
  ---
    operator: deepEqual
    expected: { a: 2 }
    actual:   { a: 1 }
    stack: |-
      Error: should be deeply equivalent
          at Test.assert [as _assert] (/app/node_modules/tape/lib/test.js:652:48)
          at Test.<anonymous> (/app/test/parse.js:7:3)
  ...
ok 3 later # SKIP
not ok 4 some day # TODO

1..4
# tests 4
# pass  3
# fail  1`,
    names: ["nested keys › should be deeply equivalent"],
    passed: 1,
    shows: ["expected: { a: 2 }", "actual:   { a: 1 }", "test/parse.js:7:3", "# fail  1"],
    hides: ["node_modules", "some day"],
  },
  mocha: {
    output: `  sum
    ✔ is fine
    inner
      1) adds

  1 passing (7ms)
  1 pending
  1 failing

  1) sum
       inner
         adds:

      AssertionError [ERR_ASSERTION]: 1 == 2
      at Context.<anonymous> (test/sum.js:1:85)
      at process.processImmediate (node:internal/timers:483:21)
`,
    names: ["sum › inner › adds"],
    passed: 1,
    shows: ["1 == 2", "test/sum.js:1:85", "1 failing"],
    hides: ["node:internal"],
  },
  jest: {
    output: `FAIL ./sum.test.js (5.1 s)
  ● Console
    console.log
      chatter

  ● sum › adds
    Expected: 2
    Received: 1
      at Object.toBe (sum.test.js:1:68)

Summary of all failing tests
FAIL ./sum.test.js (5.1 s)
  ● sum › adds
    Expected: 2
    Received: 1
      at Object.toBe (sum.test.js:1:68)

Test Suites: 1 failed, 20 passed, 21 total
Tests:       1 failed, 1 skipped, 40 passed, 42 total`,
    names: ["sum.test.js › sum › adds"],
    passed: 40,
    shows: ["Received: 1", "sum.test.js:1:68", "42 total"],
    hides: ["chatter"],
  },
  vitest: {
    output: ` ❯ sum.test.js (3 tests | 1 failed | 1 skipped) 24ms
     × adds 20ms
⎯⎯⎯⎯⎯⎯ Failed Suites 1 ⎯⎯⎯⎯⎯⎯⎯
 FAIL  new.test.js [ new.test.js ]
Error: Cannot find module './gone'
⎯⎯⎯⎯⎯⎯⎯ Failed Tests 1 ⎯⎯⎯⎯⎯⎯⎯
 FAIL  sum.test.js > sum > adds
AssertionError: expected 1 to be 2
 ❯ sum.test.js:1:68
⎯⎯⎯⎯⎯⎯⎯⎯⎯⎯[2/2]⎯
 Test Files  2 failed | 3 passed (5)
      Tests  1 failed | 9 passed | 1 skipped (11)`,
    names: ["new.test.js", "sum.test.js > sum > adds"],
    passed: 9,
    shows: ["./gone", "expected 1 to be 2", "sum.test.js:1:68", "(11)"],
  },
  pytest: {
    output: `=================== FAILURES ===================
________________ test_sum[a - b] ________________
    def test_sum(x):
        prepare()
>       assert x == 2
E       AssertionError: assert 'a - b' == 2

tests/test_a.py:4: AssertionError
________________ TestSum.test_adds ________________
E       assert 1 == 3
tests/test_a.py:9: AssertionError
============ short test summary info ============
FAILED tests/test_a.py::test_sum[a - b] - AssertionError: assert 'a - b' == 2
FAILED tests/test_a.py::TestSum::test_adds - assert 1 == 3
===== 2 failed, 5 passed, 1 skipped, 1 xpassed in 0.05s =====`,
    names: ["tests/test_a.py::test_sum[a - b]", "tests/test_a.py::TestSum::test_adds"],
    passed: 5,
    shows: ["'a - b' == 2", "tests/test_a.py:4", "tests/test_a.py:9", "5 passed"],
    hides: ["prepare()"],
  },
  unittest: {
    output: `F.s
======================================================================
FAIL: test_adds (test_a.TestSum.test_adds)
----------------------------------------------------------------------
Traceback (most recent call last):
  File "/usr/lib/python3.11/unittest/mock.py", line 1369, in patched
    return func(*newargs, **newkeywargs)
  File "/app/test_a.py", line 9, in test_adds
    self.assertEqual(1, 2)
AssertionError: 1 != 2

----------------------------------------------------------------------
Ran 3 tests in 0.001s

FAILED (failures=1, skipped=1)`,
    names: ["test_adds (test_a.TestSum.test_adds)"],
    passed: 1,
    shows: ["1 != 2", 'test_a.py", line 9', "Ran 3 tests"],
    hides: ["newargs"],
  },
  "go test -v": {
    output: `=== RUN   TestFine
    sum_test.go:3: chatter
--- PASS: TestFine (0.00s)
=== RUN   TestAdd
=== RUN   TestAdd/negative
    sum_test.go:4: got 1, want 2
--- FAIL: TestAdd (0.00s)
    --- FAIL: TestAdd/negative (0.00s)
FAIL
FAIL\tdemo/sum\t0.005s`,
    names: ["TestAdd", "TestAdd/negative"],
    shows: ["sum_test.go:4: got 1, want 2", "demo/sum"],
    hides: ["chatter"],
  },
  cargo: {
    output: `test result: ok. 4 passed; 0 failed; 0 ignored; 0 measured; 0 filtered out; finished in 0.01s
test tests::fine ... ok
test tests::adds ... FAILED

failures:

---- tests::adds stdout ----
thread 'tests::adds' panicked at src/lib.rs:1:62:
  left: 1
 right: 2
stack backtrace:
   0: core::panicking::panic_fmt
             at /rustc/5980/library/core/src/panicking.rs:80:14

failures:
    tests::adds

test result: FAILED. 1 passed; 1 failed; 1 ignored; 0 measured; 0 filtered out; finished in 0.23s`,
    names: ["tests::adds"],
    passed: 5,
    shows: ["src/lib.rs:1:62", "right: 2", "1 failed"],
    hides: ["panicking"],
  },
  surefire: {
    output: `[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 1, Time elapsed: 0.1 s <<< FAILURE! -- in demo.SumTest
[ERROR] demo.SumTest.adds -- Time elapsed: 0.01 s <<< FAILURE!
java.lang.AssertionError: expected:<1> but was:<2>
\tat org.junit.Assert.fail(Assert.java:89)
\tat demo.SumTest.adds(SumTest.java:12)
[INFO] Results:
[ERROR] Tests run: 3, Failures: 1, Errors: 0, Skipped: 1
[INFO] BUILD FAILURE`,
    names: ["demo.SumTest.adds"],
    passed: 1,
    shows: ["but was:<2>", "SumTest.java:12", "Tests run: 3"],
    hides: ["org.junit"],
  },
  gradle: {
    output: `> Task :test FAILED

SumTest > adds() FAILED
    org.opentest4j.AssertionFailedError at SumTest.java:12

5 tests completed, 1 failed, 1 skipped
BUILD FAILED in 2s`,
    names: ["SumTest > adds()"],
    passed: 3,
    shows: ["SumTest.java:12", "5 tests completed"],
  },
  "compilers and linters": {
    output: `src/a.ts(1,5): error TS2322: Type 'string' is not assignable to type 'number'.
/app/src/b.js
  1:5  warning  'y' is never used  no-unused-vars
  1:8  error    'x' is not defined  no-undef
main.c:3:5: error: 'z' undeclared
error[E0425]: cannot find value \`w\` in this scope
 --> src/lib.rs:2:5
sum/sum.go:2:11: undefined: v`,
    names: [],
    shows: ["a.ts(1,5)", "/app/src/b.js › 1:8", "main.c:3:5", "src/lib.rs:2:5", "undefined: v"],
    hides: ["never used"],
  },
  "a crash": {
    output: "TypeError: parse is not a function\n    at Object.<anonymous> (/app/lib/index.js:3:1)",
    names: [],
    shows: ["parse is not a function", "lib/index.js:3:1"],
  },
} satisfies Record<string, Sample>;

const NOISE = "the server is listening\n".repeat(2000);
const COVERAGE = `-----------|---------|\nFile       | % Stmts |\n${" parse.js  |   99.10 |\n".repeat(400)}`;

function run(command: string, files: Record<string, string> = {}): string {
  const cwd = tempDir();
  for (const [name, text] of Object.entries(files)) writeFileSync(join(cwd, name), text);
  const env = { PATH: process.env.PATH, HOME: cwd, NODE_ENV: "test", npm_config_update_notifier: "false" } as const;
  return spawnSync("sh", ["-c", `exec 2>&1; ${command}`], { cwd, env, encoding: "utf8" }).stdout;
}

describe("failures and counts", () => {
  test.each<[string, Sample]>(Object.entries(SAMPLES))("are read from the middle of a log of %s", (_, sample) => {
    const log = `${NOISE}${sample.output}\n${COVERAGE}`;
    const shown = failuresIn(log, 2000);
    expect(failingNames(log)).toEqual(sample.names);
    expect(passedIn(log)).toBe(sample.passed);
    for (const text of sample.shows) expect(shown).toContain(text);
    for (const text of sample.hides ?? []) expect(shown).not.toContain(text);
    expect(shown.match(/^FAILED (?!\()/gm) ?? []).toHaveLength(sample.names.length);
  });

  test.each(["tap", "spec"])("are read from a real run of node:test that reports as %s", (reporter) => {
    const tests = `import { equal } from "node:assert";
      import { describe, it } from "node:test";
      describe("sum", () => {
        it("adds", () => equal(41, 42));
        it("is fine", () => {});
        it.skip("waits", () => {});
      });`;
    const log = NOISE + run(`node --test --test-reporter=${reporter} sum.mjs`, { "sum.mjs": tests });
    expect(failingNames(log)).toEqual(["adds"]);
    expect(passedIn(log)).toBe(1);
    expect(failuresIn(log, 2000)).toMatch(/^FAILED adds\n.*41 == 42.*sum\.mjs:4:.*fail 1/s);
  });

  test("of 56 failures in a megabyte, the first are given in detail, the next by name and the rest by number", () => {
    const tests = Array.from({ length: 56 }, (_, at) => [
      `# parses case ${at}`,
      ...Array.from({ length: 600 }, () => "ok 1 should be strictly equal"),
      `not ok 2 should be equal\n  ---\n    expected: 'wanted ${at}'\n    actual:   '${"x".repeat(150)}'`,
      `    at: Test.<anonymous> (/app/test/parse.js:${at}:1)\n  ...`,
    ]);
    const log = `${tests.flat().join("\n")}\n1..33656\n# tests 33656\n# pass  33600\n# fail  56\n${COVERAGE}`;
    const shown = failuresIn(log, 4000);
    const named = shown.match(/^FAILED /gm)?.length ?? 0;
    expect(shown.length).toBeLessThanOrEqual(4000);
    expect(shown).toMatch(/wanted 0.*parse\.js:0:1.*wanted 4.*parses case 25 .*# fail {2}56$/s);
    expect(shown).toContain(`… and ${56 - named} more, of 56 failures in all.`);
    expect(failingNames(log)).toHaveLength(56);
  });

  test("a long diff is cut, and its message and its place are kept", () => {
    const diff = "    - a line that differs\n".repeat(500);
    const log = `FAIL a.test.js\n  ● adds\n    Sums differ\n${diff}      at sum (lib/sum.js:3:1)\n${diff}`;
    expect(failuresIn(log, 1500)).toMatch(/Sums differ.*….*lib\/sum\.js:3:1/s);
  });

  test("the names that Turborepo puts before each line are passed over, and the packages are summed", () => {
    const log = ["web", "api"].map((name) => SAMPLES.jest.output.replace(/^/gm, `${name}:test: `)).join("\n");
    expect(passedIn(log)).toBe(80);
    expect(failingNames(log)).toEqual(SAMPLES.jest.names);
  });

  test("output that fits is whole, and of output that says nothing known, the end is given", () => {
    expect(failuresIn(SAMPLES.tape.output, 4000)).toBe(SAMPLES.tape.output);
    expect(failuresIn(`${NOISE}that went badly`, 50)).toBe("the server is listening\nthat went badly");
  });

  test("no mixture of outputs gives more than was asked for", () => {
    const lines = Object.values(SAMPLES).flatMap(({ output }) => [output, ...output.split("\n")]);
    const logs = fc.array(fc.constantFrom(...lines, "x".repeat(900)), { size: "large" });
    fc.assert(
      fc.property(logs, fc.nat(3000), (log, most) => failuresIn(log.join("\n"), most).length <= most),
      { numRuns: 1000 },
    );
  });

  test("a hundred thousand failures are counted", () => {
    expect(failuresIn("not ok 1 is equal\n".repeat(100_000), 1000)).toContain("of 100,000 failures in all");
  });
});

describe("a check that could not start", () => {
  test.each([
    ["npm test", { "package.json": '{ "scripts": { "test": "no-such-runner" } }' }],
    ["npm run lint", { "package.json": "{}" }],
    ["bash -c no-such-runner", {}],
    ["./check.sh", { "check.sh": "true" }],
    ["node node_modules/tape/bin/tape", {}],
  ])("is known from a real run of %s", (command, files) => {
    expect(couldNotStart(run(command, files))).toBe(true);
  });

  test.each([
    "/usr/bin/python3: No module named pytest",
    "make: *** No rule to make target 'test'.  Stop.",
    "error: no such command: `nextest`",
    "error: could not find `Cargo.toml` in `/app` or any parent directory",
    "npm error enoent Could not read package.json: Error: ENOENT: no such file or directory",
    "pattern ./...: directory prefix . does not contain main module\nFAIL\t./... [setup failed]",
    "✖ 3 problems (0 errors, 3 warnings)\nsh: 1: tape: not found",
  ])("is known from %j", (output) => {
    expect(couldNotStart(output)).toBe(true);
  });

  test.each([
    "Error: Cannot find module '../lib/new'\nRequire stack:\n- /app/node_modules/tape/bin/tape",
    "E   ModuleNotFoundError: No module named 'shop.cart'\n1 error in 0.20s",
    "make: *** No rule to make target 'cart.c', needed by 'test'.  Stop.",
    `sh: 1: shop: not found\n${SAMPLES.tape.output}`,
    "",
  ])("is not taken from %j", (output) => {
    expect(couldNotStart(output)).toBe(false);
  });
});

describe("a check that lacks only a card's new tests", () => {
  const removed = ["test/cart.js", "tests/test_cart.py", "tests/cart.rs"];
  const lowCoverage = "ERROR: Coverage for lines (91%) does not meet global threshold (100%)";

  test.each([
    `# pass  9\n${lowCoverage}`,
    'Jest: "global" coverage threshold for lines (90%) not met: 80%',
    "FAIL Required test coverage of 90% not reached. Total coverage: 80.00%\n=== 4 passed in 0.1s ===",
    "No tests found, exiting with code 1",
    "No test files found, exiting with code 1",
    "=== no tests ran in 0.01s ===",
    "ERROR: file or directory not found: tests/test_cart.py::test_total",
    "ERROR: test_cart (unittest.loader._FailedTest.test_cart)\nModuleNotFoundError: No module named 'tests.test_cart'",
    "error: no test target named `cart` in default-run packages",
  ])("is known from %j", (output) => {
    expect(lacksOnlyNewTests(output, removed)).toBe(true);
  });

  test.each(["node test/cart.js", "node --test test/cart.js", "sh test/cart.js"])(
    "is known from a real run of %s",
    (command) => {
      expect(lacksOnlyNewTests(run(command), removed)).toBe(true);
    },
  );

  test.each([
    `${SAMPLES.tape.output}\n${lowCoverage}`,
    `${SAMPLES["a crash"].output}\nNode.js v20.19.0\n${lowCoverage}`,
    `FAIL old.test.js\n  ● Test suite failed to run\n    SyntaxError: Unexpected token\n${lowCoverage}`,
    `  3 passing (1ms)\n  1 failing\n${lowCoverage}`,
    "Error: Cannot find module '/app/lib/cart.js'",
    "?   \tdemo/cart\t[no test files]\nexit status 1",
    "",
  ])("is not taken from %j", (output) => {
    expect(lacksOnlyNewTests(output, removed)).toBe(false);
  });
});
