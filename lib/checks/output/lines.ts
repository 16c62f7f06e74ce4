import { shorten } from "../../board/words";

/** No pattern is given more of a line than this, so that the time follows the size of the output. */
const LONGEST = 400;
/** What Turborepo and pnpm put before each line of a package's script, as in `web:test: `. */
const PACKAGE_PREFIX = /^[\w@/.-]+[: ](?:test|lint|check|typecheck|build)(?::[a-z-]+)?:(?: |$)/;

/** The lines that say something. */
export function linesOf(output: string): string[] {
  const lines: string[] = [];
  for (const whole of output.split(/[\r\n]+/)) {
    const line = shorten(whole.trimEnd(), LONGEST).replace(PACKAGE_PREFIX, "");
    if (line) lines.push(line);
  }
  return lines;
}

/** One pattern is much quicker to try than each of many. Their flags are not kept. */
export function anyOf(patterns: RegExp[], flags = ""): RegExp {
  return new RegExp(patterns.map(({ source }) => `(?:${source})`).join("|"), flags);
}
