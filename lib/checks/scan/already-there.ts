import { writeFile } from "node:fs/promises";
import type { Git } from "../../workspaces/git/git";
import type { Credential } from "./rules";
import { withScratchFile } from "./scratch-file";

const MOST_BYTES = 1024 * 1024;
/** Git cannot compile a pattern that is much longer. */
const LONGEST_LINE = 8000;
const TIMEOUT_MS = 60_000;
const GREP = [
  "grep",
  "--text",
  "--fixed-strings",
  "--only-matching",
  "-h",
  "--no-color",
  "--no-line-number",
  "--no-column",
];

/** Leaves out the credentials that the commit already has in any file. Those were only moved or copied, or lie near a change. */
export async function notAlreadyIn<Found extends Credential>(
  git: Git,
  commit: string,
  found: Found[],
): Promise<Found[]> {
  const lines = new Set(found.flatMap(linesOf).filter((line) => line.length <= LONGEST_LINE && !line.includes("\0")));
  if (lines.size === 0) return found;
  const matches = await withScratchFile(async (file) => {
    // They go in a file, because any user of the machine can read a command line.
    await writeFile(file, [...lines].join("\n"));
    const options = { no: 1, most: MOST_BYTES, timeout: TIMEOUT_MS };
    // Git's error is dropped, because it may quote a value. If git fails, all the credentials count as new.
    return git.ask([...GREP, "-f", file, commit, "--"], options).catch(() => undefined);
  });
  const there = [...new Set(matches?.split("\n"))].join("\n");
  return found.filter((each) => !linesOf(each).every((line) => there.includes(line)));
}

function linesOf({ value }: Credential): string[] {
  return value.split("\n").flatMap((line) => line.trim() || []);
}
