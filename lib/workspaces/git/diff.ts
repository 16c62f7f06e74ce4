import { SIZES } from "../../board/limits";
import type { Diff } from "../../contract/changes";
import type { Git } from "./git";

/** As git writes it when the user has set nothing. */
const PLAINLY = [
  "--no-color",
  "--no-ext-diff",
  "--no-textconv",
  "--find-renames",
  "--src-prefix=a/",
  "--dst-prefix=b/",
];

export const NO_CHANGES: Diff = { commit: null, files: [], patch: "", truncated: false };

export async function diffBetween(git: Git, from: string, to: string): Promise<Diff> {
  const [counts, patch] = await Promise.all([
    git.list(["diff", ...PLAINLY, "--numstat", "-z", from, to, "--"]),
    git.run(["diff", ...PLAINLY, from, to, "--"], { most: SIZES.diffBytes }),
  ]);
  const truncated = Buffer.byteLength(patch) >= SIZES.diffBytes - 1;
  const whole = truncated ? patch.slice(0, patch.lastIndexOf("\ndiff --git ") + 1) : patch && `${patch}\n`;
  return { commit: to, files: [...filesIn(counts, truncated)], patch: whole, truncated };
}

/** A rename has no path on its line, and its two paths follow. A binary file has dashes for counts. */
function* filesIn(fields: string[], truncated: boolean): Generator<Diff["files"][number]> {
  const rest = fields.values();
  for (const line of rest) {
    const [, added = "", removed = "", named] = /^(\S+)\t(\S+)\t(.*)$/s.exec(line) ?? [];
    const from = named ? null : String(rest.next().value);
    const path = named || String(rest.next().value);
    yield { path, from, added: Number(added) || 0, removed: Number(removed) || 0, binary: added === "-", truncated };
  }
}

export async function diffForReviewer(git: Git, from: string, to: string): Promise<string> {
  return (await diffBetween(git, from, to)).patch || "It changed no file.";
}
