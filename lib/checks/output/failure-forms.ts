import { anyOf } from "./lines";

/**
 * - `test`: a test that failed.
 * - `load`: a file or package of tests that could not be loaded.
 * - `compile`: an error of a compiler or a linter.
 * - `other`: a line that looks like an error, though a passing test may have printed it.
 * - `output`: what a test printed, which matters only if it is said elsewhere to have failed.
 */
export type Kind = "test" | "load" | "compile" | "other" | "output";

/** One way in which a runner reports a failure. */
export interface Form {
  kind: Kind;
  /** Its first line. The first group is its name, and the second, if any, the start of its details. */
  opens: RegExp;
  /** It counts only after such a line. The group of the latest, if it has one, goes before the name. */
  under?: RegExp;
  /** The first line that is no part of it. */
  ends?: RegExp;
  /** The lines of its details that are worth reading, where most are not. */
  keeps?: RegExp;
  /** A failure with such a line, or with no details if this is "bare", only reports that a test inside it failed. */
  isGroup?: RegExp | "bare";
  /** Its name goes on over the next lines, up to one that ends in a colon. */
  wraps?: true;
  /** What the runner's other mention of the same failure calls it. */
  alias?: (name: string) => string;
}

const UNINDENTED = /^\S/;
const ANY_LINE = /^/;

const PLAIN_TAP: Form = {
  kind: "test",
  opens: /^not ok\b(?!.*# (?:TODO|SKIP)) ?(?:\d+ )?(.*)$/,
  ends: /^(?: {2}\.\.\.$|ok\b|not ok\b|1\.\.\d)/,
};
const TAP: Form[] = [
  // node:test and node-tap.
  {
    kind: "test",
    opens: /^\s*not ok \d+ - (?!.*# (?:TODO|SKIP))(.+?)(?: # time=.*)?$/,
    ends: /^\s*(?:\.\.\.$|ok \d|not ok|1\.\.\d|# Subtest)/,
    isGroup: /failureType: 'subtestsFailed'/,
  },
  // Tape names each assertion, and the test in a comment above them.
  { ...PLAIN_TAP, under: /^(?:# (.+)|TAP version \d+|1\.\.\d+)$/ },
  PLAIN_TAP,
];

const NODE_SPEC: Form = {
  kind: "test",
  opens: /^\s*✖ (.+) \([\d.]+ms\)$/,
  ends: /^\s*[✔✖▶﹣ℹ⚠] |^test at /,
  isGroup: "bare",
};

const JEST_FILE = /^ ?FAIL +(?:\.\/)?(\S.*?)(?: \([\d.]+ m?s.*\))?$/;
const JEST_END = /^ ?(?:PASS|FAIL) |^ {2}● /;
const JEST: Form[] = [
  { kind: "load", opens: /^ {2}● (Test suite failed to run)$/, under: JEST_FILE, ends: JEST_END },
  { kind: "test", opens: /^ {2}● (?!Console$)(.+)$/, under: JEST_FILE, ends: JEST_END },
];

const VITEST: Form[] = [
  { kind: "load", opens: /^ FAIL {2}(.+) \[ .+ \]$/, ends: /^⎯/ },
  { kind: "test", opens: /^ FAIL {2}(.+ > .+)$/, ends: /^⎯/ },
  { kind: "load", opens: /^⎯+ (Unhandled Rejection|Uncaught Exception|Unhandled Error|Startup Error) ⎯+$/, ends: /^⎯/ },
];

const PLAYWRIGHT: Form = { kind: "test", opens: /^ {2}\d+\) (?=.*:\d+:\d+ › )([^─]*[^─ ])/ };
const MOCHA: Form = { kind: "test", opens: /^ {2}\d+\) (.+)$/, under: /^ {2}\d+ failing$/, wraps: true };

const PYTEST_END = /^(?:={3,} |-{3,} (?:Captured|coverage))/;
const PYTEST_KEEPS = /^[E>] |^\S+:\d+:/;
const PYTEST: Form[] = [
  { kind: "load", opens: /^_+ ERROR collecting (.+) _+$/, ends: PYTEST_END, keeps: PYTEST_KEEPS },
  {
    kind: "test",
    opens: /^_+ (?:ERROR at \w+ of )?(?!coverage:|summary )([^_ ].*|_\w.*) _+$/,
    under: /^=+ (?:FAILURES|ERRORS) =+$/,
    ends: PYTEST_END,
    keeps: PYTEST_KEEPS,
  },
  { kind: "load", opens: /^ERROR (\S+\.py)(?: - (.*))?$/, ends: ANY_LINE },
  {
    kind: "test",
    opens: /^(?:FAILED|ERROR) ([^\s:]+::[^\s[]+(?:\[.*?\])?)(?: - (.*))?$/,
    ends: ANY_LINE,
    alias: (name) => name.split("::").slice(1).join("."),
  },
];

const UNITTEST: Form[] = [
  { kind: "load", opens: /^ERROR: (\S+) \(unittest\.loader\._FailedTest.*\)$/, ends: /^={20,}$/ },
  { kind: "test", opens: /^(?:FAIL|ERROR): (\w+ \([\w.]+\).*)$/, ends: /^={20,}$/ },
];

const GO_END = /^\s*(?:--- (?:PASS|SKIP)|=== [A-Z]+ )|^(?:FAIL|PASS)$/;
const GO: Form[] = [
  { kind: "test", opens: /^\s*--- FAIL: (\S+) \(/, ends: GO_END },
  { kind: "output", opens: /^=== (?:RUN|CONT|NAME) +(\S+)$/, ends: GO_END },
  { kind: "load", opens: /^(panic: test timed out after .+)$/, ends: GO_END },
];

const CARGO: Form[] = [
  { kind: "test", opens: /^test (.+) \.\.\. FAILED$/, ends: ANY_LINE },
  // With --quiet, this is all that names it.
  { kind: "test", opens: /^---- (.+) stdout ----$/, under: /^failures:$/, ends: /^failures:$/ },
];

const MAVEN_END = /^\[(?:INFO|WARNING|ERROR)\]|^(?:Running |Results ?:)/;
const JVM: Form[] = [
  {
    kind: "test",
    opens: /^(?:\[ERROR\] )?(?!Tests run:)(\S.*?)(?: --| ) Time elapsed: [\d.,]+ s\w* +<<< (?:FAILURE|ERROR)!$/,
    ends: MAVEN_END,
  },
  // Gradle.
  { kind: "test", opens: /^([^\s>].* > .+) FAILED$/, ends: UNINDENTED },
];

const COMPILERS: Form[] = [
  // tsc, plain and pretty.
  { kind: "compile", opens: /^((?:\S.*?(?:\(\d+,\d+\):|:\d+:\d+ -) )?error TS\d+: .*)$/, ends: UNINDENTED },
  // ESLint.
  { kind: "compile", opens: /^ +(\d+:\d+ +error .*)$/, under: /^((?:\/|[A-Z]:\\).*\.\w+)$/, ends: ANY_LINE },
  // Biome.
  { kind: "compile", opens: /^(\S+ (?:lint\/\S+|assist\/\S+|format|parse))(?: +FIXABLE)? +━+$/, ends: UNINDENTED },
  // rustc, and Ruff, whose places are on the next line.
  {
    kind: "compile",
    opens: /^(error\[E\d+\]: .*|[A-Z]{1,4}\d{3,4} (?:\[\*\] )?[A-Z`].*)$/,
    ends: /^(?![\s\d]|help|note)/,
  },
  // gcc, clang, javac and mypy.
  { kind: "compile", opens: /^(\S+:\d+(?::\d+)?: (?:fatal )?error: .*)$/, ends: UNINDENTED },
  // go build, go vet and flake8.
  { kind: "compile", opens: /^(?:vet: )?(\S+\.(?:go|py):\d+:\d+: .*)$/, ends: UNINDENTED },
  // javac through Maven, and kotlinc.
  { kind: "compile", opens: /^(?:\[ERROR\]|e:) (\S+\.(?:java|kts?):\[?\d+[,:]\d+.*)$/, ends: UNINDENTED },
];

/** node:test puts what a file printed in comments. Jest's `FAIL a.test.js` is only a heading. */
const OTHER: Form = {
  kind: "other",
  opens:
    /^(?:# )?((?:Uncaught )?[\w.]*(?:Error|Exception)(?: \[\w+\])?: .*|(?:error|ERROR|fatal|panic|FAIL|FAILED):? (?!\S+\.[cm]?[jt]sx?(?: |$)).*)$/,
  ends: /^(?!\s|# {2}|\d+ +\|)/,
};

/** The first that fits a line reads it. */
export const FORMS: Form[] = [
  ...TAP,
  NODE_SPEC,
  ...VITEST,
  ...JEST,
  PLAYWRIGHT,
  MOCHA,
  ...PYTEST,
  ...UNITTEST,
  ...GO,
  ...CARGO,
  ...JVM,
  ...COMPILERS,
  OTHER,
];

/** After this line, a runner repeats the failures that it has already reported. */
export const REPEATS = /^(?:✖ failing tests:|Summary of all failing tests|\[ERROR\] Failed to execute goal .*)$/;

/** The top of a table of coverage, and a package manager's own remarks. */
export const AFTERWORDS = anyOf([/^-+\|-+\|/, /^=+ Coverage summary/, /^npm (?:error|ERR!)/, /^> \S+@\S+ \S+$/]);
