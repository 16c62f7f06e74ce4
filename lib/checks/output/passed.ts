import { passedIn } from "./counts";
import { linesOf } from "./lines";

/** How TAP, Go, Rust, a verbose pytest and the runners that print ticks each name a test that passed. */
const PASSED = [
  /^\s*ok \d+ (?!.*# (?:SKIP|TODO)\b)(?:- )?(.+)/,
  /^\s*--- PASS: (\S+)/,
  /^test (.+) \.\.\. ok$/,
  /^\S+?::(.+) PASSED\b/,
  /^\s*[✓✔√] (.+)/,
];
/** A time or a count of tests, after the name. */
const REMARKS = /( \([^()]*\)| [\d.]+ ?m?s)+$/;

/** The tests that passed in one run of a check, and are not among those that passed in a later one. */
export function noLongerPassing(before: string, after: string): string[] {
  const [old, now] = [namesIn(before), namesIn(after)];
  // Some runners name only their slow tests.
  if (old.length < (passedIn(before) ?? 0) || now.length < (passedIn(after) ?? 0)) return [];
  const spare = new Map<string, number>();
  for (const key of now.map(keyOf)) spare.set(key, (spare.get(key) ?? 0) + 1);
  const lost = new Set<string>();
  for (const name of old) {
    const left = spare.get(keyOf(name)) ?? 0;
    if (left === 0) lost.add(name);
    else spare.set(keyOf(name), left - 1);
  }
  return [...lost];
}

function namesIn(output: string): string[] {
  return linesOf(output).flatMap((line) => {
    const name = PASSED.map((form) => form.exec(line)?.[1]).find(Boolean);
    return name?.replace(REMARKS, "") ?? [];
  });
}

/** A word with a digit in it may be a port, a time or a temporary path, which differs in each run. */
function keyOf(name: string): string {
  return name.replace(/\S+/g, (word) => (/\d/.test(word) ? "0" : word));
}
