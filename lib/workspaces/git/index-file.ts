import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "./git";

export const SUBMODULE_MODE = "160000";

export interface IndexEntry {
  path: string;
  mode: string;
  id: string;
  /** In a conflict, 2 is our side and 3 is theirs. Otherwise it is 0. */
  stage: number;
  /** Git has been told not to look at its file. */
  isHidden: boolean;
}

/** The entries that need more care than a plain file does: those in conflict, hidden ones and submodules. */
export async function oddEntriesOf(git: Git, env?: Record<string, string>): Promise<IndexEntry[]> {
  const lines = await git.list(["ls-files", "--stage", "-v", "-z"], { env });
  return lines
    .filter((line) => !line.startsWith("H 1") || line.startsWith(`H ${SUBMODULE_MODE}`))
    .map((line) => {
      const [, tag = "", mode = "", id = "", stage, path = ""] = /^(.) (\d+) (\w+) (\d)\t(.*)$/s.exec(line) ?? [];
      return { path, mode, id, stage: Number(stage), isHidden: /[a-zS]/.test(tag) };
    });
}

/** The index remembers a conflict after `git add`, whichever command caused it. */
export async function hasHadConflict(git: Git): Promise<boolean> {
  return (await git.run(["ls-files", "--unmerged", "--resolve-undo"])) !== "";
}

/** An edit to a file that is marked `assume-unchanged` or `skip-worktree` would never be committed. */
export async function revealHidden(git: Git, entries: IndexEntry[], env?: Record<string, string>): Promise<void> {
  const paths = entries.flatMap(({ path, isHidden }) => (isHidden && existsSync(join(git.dir, path)) ? path : []));
  for (const flag of ["--no-assume-unchanged", "--no-skip-worktree"]) await updateIndex(git, flag, paths, env);
}

/** As many paths as surely fit a command line. */
const PATHS_AT_ONCE = 500;

export async function updateIndex(git: Git, flag: string, paths: string[], env?: Record<string, string>) {
  for (let at = 0; at < paths.length; at += PATHS_AT_ONCE)
    await git.run(["update-index", flag, "--", ...paths.slice(at, at + PATHS_AT_ONCE)], { env });
}
