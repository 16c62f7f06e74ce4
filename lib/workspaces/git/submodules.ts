import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Git } from "./git";

const SUBMODULE_MODE = "160000";
const FETCH_MS = 120_000;

/** One that a merge has left behind would be committed as it is, which undoes another card's work. */
export async function updateSubmodules(git: Git): Promise<void> {
  if (!existsSync(join(git.dir, ".gitmodules"))) return;
  await git.run(["submodule", "update", "--recursive"], { timeout: FETCH_MS });
}

/** The repositories within a worktree that have work which exists nowhere else. A commit of the outer one lacks it. */
export async function unpublishedSince(git: Git, base: string): Promise<string[]> {
  const fields = await git.list(["diff", "--raw", "--no-renames", "--ignore-submodules=none", "-z", base, "--"]);
  const paths = fields.filter((_, index) => index % 2 === 1 && fields[index - 1]?.split(" ")[1] === SUBMODULE_MODE);
  const unpublished = [];
  for (const path of paths.filter((each) => existsSync(join(git.dir, each, ".git")))) {
    const inner = git.at(join(git.dir, path));
    const changes = await inner.run(["status", "--porcelain", "--untracked-files=normal"]);
    if (changes || !(await inner.run(["for-each-ref", "--contains", "HEAD", "refs/remotes"]))) unpublished.push(path);
  }
  return unpublished;
}
