import { anyOf } from "./lines";

/** A line of a runner's summary. */
interface Summary {
  line: RegExp;
  /** Gives nothing if the line does not say. `before` is the line above it. */
  passed?: (line: string, before: string) => number | undefined;
}

function numberIn(line: string, pattern: RegExp): number {
  return Number(pattern.exec(line)?.[1] ?? 0);
}

const firstNumber = (line: string) => numberIn(line, /(\d+)/);
const saidPassed = (line: string) => numberIn(line, /\b(\d+) passed/);

function allBut(total: number, line: string, others: RegExp): number {
  return [...line.matchAll(others)].reduce((left, [, amount]) => left - Number(amount), total);
}

/** Tape counts among these the assertions that were skipped, or are yet to do. */
export const TAPE_PASSED = /^# pass {2}\d+$/;

export const SUMMARIES: Summary[] = [
  // TAP, and node:test's other reporter.
  { line: /^[#ℹ] pass +\d+$/, passed: firstNumber },
  { line: /^[#ℹ] (?:tests|fail|skip|skipped|todo|cancelled) +\d+$/ },
  { line: /^# \{ total: \d+, /, passed: (line) => numberIn(line, /pass: (\d+)/) },
  // Mocha.
  { line: /^ {2}\d+ passing \(\w+\)$/, passed: firstNumber },
  { line: /^ {2}\d+ (?:failing|pending)$/ },
  // Jest and Vitest.
  { line: /^Tests: +\d.* total$|^ +Tests {2}\d.*\(\d+\)$/, passed: saidPassed },
  { line: /^Test Suites: +\d|^ Test Files {2}\d|^ +Errors {2}\d+ error/ },
  // Playwright.
  { line: /^ {2}\d+ passed \([\d.]+\w+\)$/, passed: firstNumber },
  { line: /^ {2}\d+ (?:failed|flaky|skipped)$/ },
  // pytest.
  {
    line: /^(?:=+ )?(?:no tests ran|\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|errors?|warnings?)\b.*) in [\d.]+ ?s/,
    passed: saidPassed,
  },
  // unittest.
  { line: /^Ran \d+ tests? in [\d.]+s$/ },
  {
    line: /^(?:OK|FAILED|NO TESTS RAN)(?: \([a-z ]+=\d.*\))?$/,
    // Each subtest that fails is counted, so there can be more failures than tests.
    passed: (line, before) =>
      /^Ran \d+ test/.test(before) ? Math.max(0, allBut(firstNumber(before), line, /=(\d+)/g)) : undefined,
  },
  // Go, which counts nothing.
  { line: /^(?:ok {2}|FAIL)\t\S/ },
  // Cargo, and nextest.
  { line: /^test result: \w+\. \d+ passed|^ +Summary \[.*\] +\d+(?:\/\d+)? tests? run: /, passed: saidPassed },
  // Surefire. The line of each class goes on to give its time.
  {
    line: /^(?:\[[A-Z]+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+(?:, Flakes: \d+)?$/,
    passed: (line) => allBut(firstNumber(line), line, /(?:Failures|Errors|Skipped): (\d+)/g),
  },
  // Gradle, which counts only when a test fails.
  {
    line: /^\d+ tests? completed, \d/,
    passed: (line) => allBut(firstNumber(line), line, /, (\d+) (?:failed|skipped)/g),
  },
  { line: /^(?:\[INFO\] )?BUILD FAIL(?:ED|URE)/ },
  // Compilers and linters.
  { line: /^Found \d+ errors?\b|^✖ \d+ problems? \(|^error: could not compile / },
];

/** Of nyc and c8, Vitest, Jest, node:test, coverage.py, tarpaulin and JaCoCo. */
export const LOW_COVERAGE = anyOf([
  /^ERROR: Coverage for \w+ .*does not meet .*threshold/,
  /^ERROR: Uncovered \w+ .*exceeds? /,
  /^Jest: .*(?:threshold for \w+ .*not met|Uncovered count for \w+ .*exceeds)/,
  /% \w+ coverage does not meet threshold/,
  /^FAIL Required test coverage of .* not reached/,
  /Coverage failure: total of .* is less than fail-under/,
  /Coverage is below the failure threshold/,
  /Rule violated for .* but expected m/,
]);

export const SUMMARY = anyOf([...SUMMARIES.map(({ line }) => line), LOW_COVERAGE]);

/** For a line of a summary. */
export const COUNTS_A_FAILURE =
  /\b[1-9]\d* (?:failed|failing)|\b(?:fail|cancelled):? +[1-9]|(?:Failures|Errors): [1-9]|^FAIL\t/;
