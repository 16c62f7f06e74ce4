import { describeFailures } from "./failures";
import { findFailures } from "./find-failures";
import { anyOf, linesOf } from "./lines";
import { LOW_COVERAGE, SUMMARY } from "./summaries";

const FAILURE_CHARACTERS = 2000;
const LAST_LINES = 30;
const LINES_BEFORE_CAUSE = 4;

/** A test that passed, or a part of a table of coverage. */
const UNEVENTFUL = anyOf([/^\s*(?:ok \d+|[✓✔] |PASS |# ok$)/, /^[-=|]{20,}$/, /\| +[\d.]+ \| +[\d.]+ \|/]);
/** npm and pnpm name each script as they begin it. */
const SCRIPT = /^> \S+@\S+ (\S+)/;
const ERROR = /^(?=\S).*(?:error\b|exception\b|\bfatal\b|not found|no such|denied|cannot|could not)/i;

/** Why a command failed, for a person. The cause comes first, since a notice has room for little else. */
export function causeFirst(output: string): string {
  const lines = linesOf(output);
  const lastOfTests = lines.findLastIndex(
    (line) => (SUMMARY.test(line) || UNEVENTFUL.test(line)) && !LOW_COVERAGE.test(line),
  );
  const afterTests = lines.slice(lastOfTests + 1);
  const failures = findFailures(lines).filter(({ kind }) => kind !== "other");
  if (failures.length > 0) {
    // The sandbox says last of all what it refused, which may be why the tests failed.
    const remarks = lastOfTests < 0 ? [] : afterTests.slice(-LAST_LINES);
    return [...describeFailures(failures, FAILURE_CHARACTERS), ...remarks].join("\n").trimEnd();
  }
  if (afterTests.length > 0) return describeEnding(afterTests);
  const eventful = lines.filter((line) => !UNEVENTFUL.test(line));
  return describeEnding(eventful.length > 0 ? eventful : lines);
}

function describeEnding(lines: string[]): string {
  const lastScript = lines.findLastIndex((line) => SCRIPT.test(line));
  const script = SCRIPT.exec(lines[lastScript] ?? "")?.[1];
  const ending = lines.slice(Math.max(0, lastScript)).slice(-LAST_LINES);
  const firstError = ending.findIndex((line) => ERROR.test(line));
  if (firstError === 0 || ending.length < 2) return ending.join("\n");
  const cause = `${script ? `In the script "${script}": ` : ""}${ending.at(firstError)}`;
  const context = ending.slice(Math.max(0, firstError - LINES_BEFORE_CAUSE));
  return [cause, "", "The output ends:", ...context].join("\n");
}
