import { posix } from "node:path";
import { parentsOf } from "../../workspaces/git/raw-paths";
import { findFailures } from "./find-failures";
import { anyOf, linesOf } from "./lines";
import { COUNTS_A_FAILURE, LOW_COVERAGE, SUMMARY } from "./summaries";

const NO_RUNNER = anyOf([
  // Shells, env and make.
  /^\S*sh: (?:line )?(?:\d+: )?(?:exec: )?\S+: (?:(?:command )?not found|No such file or directory|Permission denied)$/,
  /^\S+: (?:line )?\d+: \S+: (?:command )?not found$/,
  /^zsh:(?:\d+:)? command not found: |: bad interpreter: |: cannot execute: required file not found$/,
  /^\S*sh: \d+: (?:cannot open|Can't open) /,
  /^\S*env: \S+: No such file or directory$/,
  /^g?make(?:\[\d+\])?: (?:\S+: (?:No such file or directory|Command not found)$|\*\*\* No targets specified)/,
  // With "needed by", the target was found, and what is missing may be the cards' to write.
  /^g?make(?:\[\d+\])?: \*\*\* No rule to make target (?!.*needed by)/,
  /^error: (?:Justfile does not contain recipe|No justfile found)/,
  // JavaScript.
  /^npm (?:error|ERR!) (?:[Mm]issing script|enoent .*package\.json|could not determine executable|npx canceled|No workspaces)/,
  /ERR_PNPM_(?:NO_SCRIPT|NO_IMPORTER_MANIFEST_FOUND|NO_PKG_MANIFEST)|ERR_PNPM_\w+ +Command ".*" not found/,
  /^error:? (?:Command ".*" not found|Script not found|Couldn't find a package\.json)/,
  /^Usage Error: Couldn't find (?:a script named|the node_modules state file)/,
  /^Error: Cannot find module '[^']*\/node_modules\/[^']*'$/,
  /^Error.*: Cannot find (?:module|package) '(?:tape|tap|ava|mocha|chai|jest|vitest|tsx|ts-node(?:\/\w+)?)'/,
  // Python. The first is the interpreter's own answer to -m.
  /^\S*python[\d.]*: No module named '?(?:pytest|nose2?|tox|nox|coverage|mypy|ruff|flake8|pylint|black|pyright|pip|build)\b/,
  /^ModuleNotFoundError: No module named '_?pytest'$|^error: Failed to spawn: |^Command not found: /,
  /^pyenv: \S+: command not found$|^Poetry could not find a pyproject\.toml/,
  // Go.
  /go\.mod file not found|does not contain main module|^go: cannot find main module/,
  // Rust.
  /^error: (?:no such (?:sub)?command|could not find `Cargo\.toml`|rustup could not choose|toolchain .* is not installed)/,
  /^error: '\S+' is not installed for the toolchain/,
  // The JVM.
  /there is no POM in this directory|Unknown lifecycle phase|No plugin found for prefix/,
  /^Task '.*' not found in (?:root )?project|does not contain a Gradle build|GradleWrapperMain$/,
  /JAVA_HOME (?:is not set|is set to an invalid|environment variable is not defined)/,
]);

/** Go, Maven and Gradle end with these words even when they found no project. */
const NOTHING_BUILT = /\[setup failed\]$|BUILD FAIL/;

/** Go's "[no test files]" is not here, because it says that of a package in a run that passes. */
const NO_TESTS = anyOf([
  /^(?:Error: )?No test(?:s| files) found\b/,
  /^(?:=+ )?no tests ran in |^NO TESTS RAN|^Ran 0 tests in /,
  /^error: no tests to run|^no packages to test/,
  /No tests (?:were executed|matching pattern|found for given includes)/,
]);

const MISSING =
  /cannot find|can't find|could not find|couldn't find|not found|no such file|does not exist|no module named|no test target named|can't open|cannot open|couldn't read|could not read|ENOENT/i;
/** What Node prints last after an uncaught error. */
const CRASH = /^Node\.js v\d+\.|^Segmentation fault|^FATAL ERROR: /;

/** Whether the runner of a failed check never ran. A test may print such words too, so no summary may follow them. */
export function couldNotStart(output: string): boolean {
  const lines = linesOf(output);
  const lastSummary = lines.findLastIndex((line) => SUMMARY.test(line) && !NOTHING_BUILT.test(line));
  return (
    lines.slice(lastSummary + 1).some((line) => NO_RUNNER.test(line)) &&
    !findFailures(lines).some(({ kind }) => kind === "test")
  );
}

/** Whether a check failed only because these files of new tests were taken away. */
export function lacksOnlyNewTests(output: string, removed: string[]): boolean {
  const lines = linesOf(output);
  const missesRemoved = missesOneOf(removed);
  const failures = findFailures(lines).filter(({ kind }) => kind !== "other");
  if (failures.some(({ kind, name, details }) => kind === "test" || ![name, ...details].some(missesRemoved))) {
    return false;
  }
  if (lines.some(missesRemoved)) return true;
  // Coverage is low also when the run was cut short, or when a test failed in words that are not known here.
  const wentWrong = (line: string) => CRASH.test(line) || (SUMMARY.test(line) && COUNTS_A_FAILURE.test(line));
  return !lines.some(wentWrong) && lines.some((line) => LOW_COVERAGE.test(line) || NO_TESTS.test(line));
}

/** Runners name a file by its whole path, from another folder, or as a module: with dots, and no extension. */
function missesOneOf(paths: string[]): (line: string) => boolean {
  const modules = paths.map((path) => path.slice(0, path.length - posix.extname(path).length));
  // A folder that held only these files was removed with them.
  const names = new Set([...paths, ...modules, ...paths.flatMap(parentsOf)]);
  const endings = new Set([...names].flatMap(endingsOf));
  const isRemoved = (word: string) => {
    const path = word.replace(/^(?:\.\.?\/)+/, "");
    if (!endings.has(posix.basename(path))) return false;
    return endings.has(path) || endingsOf(path).some((ending) => names.has(ending));
  };
  return (line) => MISSING.test(line) && namesIn(line).some((name) => isRemoved(name) || isRemoved(asPath(name)));
}

/** A bare word counts only in quotes, or a removed `file.js` would be named by "No such file". */
function namesIn(line: string): string[] {
  const quoted = [...line.matchAll(/['"`]([^'"`]+)['"`]/g)].map(([, name = ""]) => name);
  const paths = line.split(/[\s:,'"`()]+/).filter((word) => /\w[./]\w/.test(word));
  // Jest goes on to name the file that wanted it.
  return [...quoted, ...paths].filter((name) => !line.includes(` from '${name}'`));
}

function asPath(module: string): string {
  return module.replaceAll(".", "/");
}

function endingsOf(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, at) => parts.slice(at).join("/"));
}
