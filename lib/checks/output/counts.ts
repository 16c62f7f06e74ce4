import { linesOf } from "./lines";
import { SUMMARIES, SUMMARY, TAPE_PASSED } from "./summaries";

const EXCUSED_ASSERTION = /^(?:not )?ok \d+ .*# (?:SKIP|TODO)\b/;

/** How many tests passed, by all the summaries in a check's output. For tape these are assertions. */
export function passedIn(output: string): number | undefined {
  let total: number | undefined;
  let excused = 0;
  const lines = linesOf(output);
  for (const [at, line] of lines.entries()) {
    if (EXCUSED_ASSERTION.test(line)) excused++;
    if (!SUMMARY.test(line)) continue;
    const passed = SUMMARIES.find((summary) => summary.line.test(line))?.passed?.(line, lines[at - 1] ?? "");
    if (passed === undefined) continue;
    total = (total ?? 0) + Math.max(0, passed - (TAPE_PASSED.test(line) ? excused : 0));
    excused = 0;
  }
  return total;
}
