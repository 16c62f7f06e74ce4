import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { join } from "node:path";
import { list } from "../../board/words";
import { readPlainFile } from "../../system/files";
import { type Git, literally } from "./git";

const FETCH_MS = 120_000;

/** A submodule that a merge has left at its old commit would be committed that way, which undoes another card's work. */
export async function updateSubmodules(git: Git, since?: string): Promise<void> {
  const all = await submodulesOf(git);
  if (all.length === 0) return;
  // A live worker may be at work in the others.
  const compare = ["diff-index", "--cached", "--name-only", "--diff-filter=M", "--ignore-submodules=none", "-z"];
  const moved = since ? await git.list([...compare, since, "--", ...all.map(literally)]) : [];
  if (since && moved.length === 0) return;
  await git.run(["submodule", "update", "--recursive", "--", ...moved.map(literally)], { timeout: FETCH_MS });
}

/** A sentence for the work that lies in a submodule and nowhere else, which no commit of the outer repository can hold. */
export async function workInSubmodules(git: Git, paths: string[], base: string): Promise<string | undefined> {
  if (paths.length === 0) return undefined;
  const isCheckedOut = (path: string) => existsSync(join(git.dir, path, ".git"));
  for (const path of paths.filter((each) => !isCheckedOut(each))) {
    const files = await readdir(join(git.dir, path)).catch(() => []);
    const fix = "Put them outside it. To change the submodule, run `git submodule update --init`, and push the commit.";
    if (files.length > 0)
      return `It wrote ${list(files.map((file) => `${path}/${file}`))} in a submodule that is not checked out, so a merge would lose that. ${fix}`;
  }
  const changed = await git.list([
    "diff",
    "--name-only",
    "--ignore-submodules=none",
    "-z",
    base,
    "--",
    ...paths.map(literally),
  ]);
  const unpublished = [];
  for (const path of changed.filter(isCheckedOut)) {
    const inner = git.at(join(git.dir, path));
    const changes = await inner.run(["status", "--porcelain", "--untracked-files=normal"]);
    if (changes || !(await inner.run(["for-each-ref", "--contains", "HEAD", "refs/remotes"]))) unpublished.push(path);
  }
  return unpublished.length > 0
    ? inOwnRepository(unpublished, "Undo that work, or commit and push it there.")
    : undefined;
}

export function inOwnRepository(paths: string[], fix: string): string {
  return `It has work in ${list(paths, 20)}, which is a git repository of its own, so a merge would lose it. ${fix}`;
}

/** The paths that .gitmodules names. Git cannot read that file while it has a conflict. */
export async function submodulesOf(git: Git): Promise<string[]> {
  const settings = await readPlainFile(join(git.dir, ".gitmodules"));
  return [...settings.matchAll(/^\s*path\s*=\s*"?(.+?)"?\s*$/gm)].map(([, path = ""]) => path);
}
