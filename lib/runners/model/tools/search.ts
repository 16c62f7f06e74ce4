import { stat } from "node:fs/promises";
import { devNull } from "node:os";
import { join, relative } from "node:path";
import { z } from "zod";
import { flag, text } from "../../../board/fields";
import { shorten } from "../../../board/words";
import { namesCredentials } from "../../../workspaces/secrets/names";
import { defineTool, type Tool } from "../../tool";
import { atPath, pathField } from "./paths";
import { runProgram, type ToolContext } from "./tool-context";

const MOST_MATCHES = 200;
const LINE_CHARACTERS = 400;
const PATH_CHARACTERS = 4096;
const SECONDS = 60;

const GIT_GREP = ["git", "grep", "--no-index", "--line-number", "--null", "-I", "--perl-regexp"];
/** Git reads no repository and no settings: they can name commands, and an agent may have written them. */
const GIT_ALONE = { GIT_DIR: devNull, GIT_CONFIG_NOSYSTEM: "1", LC_ALL: "C.UTF-8" };

/** Lets $ match at the end of a line that ends in CRLF. */
const ANY_LINE_BREAK = "(*ANYCRLF)";

const querySchema = z.strictObject({
  pattern: text(10_000).describe("A Perl-style regular expression, matched within a line. (?i) ignores case."),
  path: pathField.optional(),
  glob: text(1000).optional().describe('Only files whose names match, such as "*.ts".'),
  ignored: flag.optional().describe("Also search the files that .gitignore names."),
});

export function searchTool(context: ToolContext): Tool {
  return defineTool({
    name: "search",
    description: "Find the lines that match a pattern in the workspace's text files. Gives path:line:text.",
    details: [
      `It gives at most ${MOST_MATCHES} lines of ${LINE_CHARACTERS} characters each, and stops after ${SECONDS} seconds.`,
      "It needs `git` on the `PATH`, but no repository.",
      "`$` also matches at the end of a line that ends in CRLF.",
      "It skips binary and UTF-16 files. In a file of any other encoding, it finds the ASCII text.",
    ],
    input: querySchema,
    describe: ({ pattern, path }) => `Search ${path ? `${path} ` : ""}for ${pattern}`,
    call: ({ pattern, path = ".", glob, ignored }, signal) =>
      atPath(context, path, "read", async (real) => {
        const isDirectory = (await stat(real)).isDirectory();
        const skips = isDirectory && !ignored;
        const files = await pathspecs(context, real, isDirectory ? glob : undefined);
        const exclusion = skips ? "--exclude-standard" : "--no-exclude-standard";
        const argv = [...GIT_GREP, exclusion, "-e", ANY_LINE_BREAK + pattern, "--"];
        const hint = skips ? ' Files that .gitignore names were skipped; "ignored": true includes them.' : "";
        return (await grep(context, [...argv, ...files], signal)) || `[No line matches.${hint}]`;
      }),
  });
}

async function pathspecs({ boundary, job }: ToolContext, real: string, glob: string | undefined): Promise<string[]> {
  const { root, closed = [] } = boundary;
  if (glob && /\.\.|[{}]/.test(glob)) throw new Error('A glob has only *, ** and ?, such as "*.ts" or "test/*.js".');
  const place = relative(root, real) || ".";
  const wanted = glob ? `:(glob)${join(place.replace(/[*?[\\]/g, "\\$&"), "**", glob)}` : `:(literal)${place}`;
  const unwanted = [closed, await job.secrets.files.closedStores()].flat();
  return [wanted, ...unwanted.map((path) => `:(exclude,literal)${relative(root, path)}`)];
}

/** In a process, so that a pattern that backtracks for ever costs the board nothing. */
async function grep(context: ToolContext, argv: string[], signal: AbortSignal): Promise<string> {
  const matches: { path: string; line: string }[] = [];
  // Matches that may have to be withheld do not use up the room for the others.
  const counts = { plain: 0, doubtful: 0 };
  const enough = new AbortController();
  let unfinished = "";
  function output(chunk: string): void {
    if (enough.signal.aborted) return;
    const pieces = (unfinished + chunk).split("\n");
    unfinished = (pieces.pop() ?? "").slice(0, PATH_CHARACTERS + LINE_CHARACTERS);
    for (const piece of pieces) {
      const [path = "", ...rest] = piece.split("\0");
      if (counts[namesCredentials(path) ? "doubtful" : "plain"]++ > MOST_MATCHES) continue;
      matches.push({ path, line: shorten([path, ...rest].join(":").trimEnd(), LINE_CHARACTERS) });
    }
    if (counts.plain > MOST_MATCHES) enough.abort();
  }
  const env = { ...GIT_ALONE, PATH: context.host.env.PATH ?? "/usr/bin:/bin" };
  const end = await runProgram(
    context,
    { argv, env, output, seconds: SECONDS, isSearch: true },
    AbortSignal.any([signal, enough.signal]),
  );
  signal.throwIfAborted();

  const closed = await context.job.secrets.files.closedAmong([...new Set(matches.map(({ path }) => path))]);
  const lines = matches.flatMap(({ path, line }) => (closed.has(path) ? [] : line));
  const found = lines.slice(0, MOST_MATCHES).join("\n");
  if (enough.signal.aborted || lines.length > MOST_MATCHES)
    return `${found}\n[These are the first ${MOST_MATCHES}. Narrow the pattern or the path.]`;
  if (end.kind === "not_started") throw new Error(`Search needs git, which did not start: ${end.error}. Use read.`);
  if (end.kind !== "exited") throw new Error("The search did not finish. Use a simpler pattern or a narrower path.");
  if (end.code === 0 || end.code === 1) return found;
  throw new Error(
    `The search failed: ${end.stderr.trim()}\nSimplify the pattern, and put \\ before a literal ( [ or *.`,
  );
}
