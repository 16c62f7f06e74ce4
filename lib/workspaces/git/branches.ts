import { readFile, rm } from "node:fs/promises";
import { join } from "node:path";
import { refuse } from "../../board/refusal";
import { isDirectory } from "../../system/files";
import { gitDirOf, shareFilterKeys, WHOLE } from "./checkout";
import { fastForward } from "./fast-forward";
import type { Git } from "./git";
import { openSeriesIn } from "./moves";

/** These settings make git merge as it does by default. */
const PLAINLY = ["--strategy=ort", "--ff", "--commit", "--no-squash", "--no-edit", "--no-verify"];

/** Whatever commits to a branch or moves it takes its turn here. */
export function holdingBranch<Result>(repository: Git, branch: string, work: () => Promise<Result>): Promise<Result> {
  return repository.inTurn(branch, work);
}

/** Git's own locks on its list of worktrees fail rather than wait. */
export function holdingRepository<Result>(repository: Git, work: () => Promise<Result>): Promise<Result> {
  return repository.inTurn("", work);
}

/**
 * Moves a branch on to a commit that descends from `from`, and returns false if it is no longer there. Where it is
 * checked out its files move too, and git refuses, with an error, to overwrite any that are not committed.
 */
export function advanceBranch(repository: Git, branch: string, from: string, to: string): Promise<boolean> {
  return holdingBranch(repository, branch, async () => {
    if ((await repository.tipOf(branch)) !== from) return false;
    const checkout = await checkoutOf(repository, branch);
    if (checkout) await fastForward(repository.at(checkout), from, to);
    else await repository.run(["update-ref", "-m", "muster: merge", `refs/heads/${branch}`, to, from]);
    return true;
  });
}

/** Points a branch at any other commit, and returns false if it is no longer at `from`. */
export function replaceBranch(repository: Git, branch: string, from: string, to: string): Promise<boolean> {
  return holdingBranch(repository, branch, async () => {
    if ((await repository.tipOf(branch)) !== from) return false;
    await requireNotCheckedOut(repository, branch);
    await repository.run(["update-ref", "-m", "muster: drop", `refs/heads/${branch}`, to, from]);
    return true;
  });
}

export async function requireNotCheckedOut(repository: Git, branch: string): Promise<void> {
  const checkout = await checkoutOf(repository, branch);
  if (checkout)
    refuse(`${branch} is checked out in ${checkout}, so it cannot be rebuilt. Switch to another branch there.`);
}

/** The same as `advanceBranch`, in a private repository. Only git touches the files, because a live worker could lead Muster's own code astray with links. */
export async function advanceInPlace(git: Git, branch: string, from: string, to: string): Promise<boolean> {
  if ((await git.tipOf(branch)) !== from) return false;
  if (await openSeriesIn(git.dir)) throw new Error(`${branch} is being rebased.`);
  const ref = `refs/heads/${branch}`;
  const isOnBranch = (await git.ask(["symbolic-ref", "--quiet", "HEAD"], { no: 1 })) === ref;
  await git.run(
    isOnBranch ? ["merge", "--quiet", "--ff-only", "--no-overwrite-ignore", to] : ["update-ref", ref, to, from],
  );
  return true;
}

/** Throws if the branch is being rebased, because the end of that would drop whatever had been added to it. */
async function checkoutOf(repository: Git, branch: string): Promise<string | undefined> {
  const listing = await holdingRepository(repository, () => repository.run(["worktree", "list", "--porcelain"]));
  for (const [first = "", ...facts] of listing.split("\n\n").map((entry) => entry.split("\n"))) {
    const path = first.replace("worktree ", "");
    if (facts.includes(`branch refs/heads/${branch}`) && isDirectory(path)) return path;
    if (facts.includes("detached") && (await isRebasing(repository.at(path), branch))) {
      throw new Error(`${branch} is being rebased in ${path}. Finish or abort that first.`);
    }
  }
  return undefined;
}

async function isRebasing(checkout: Git, branch: string): Promise<boolean> {
  // Git still lists a worktree whose files are gone.
  const dir = await checkout.ask(["rev-parse", "--absolute-git-dir"], { no: 128 });
  if (dir === undefined) return false;
  const read = (way: string) => readFile(join(dir, way, "head-name"), "utf8").catch(() => "");
  return (await Promise.all(["rebase-merge", "rebase-apply"].map(read))).includes(`refs/heads/${branch}\n`);
}

/** Adds a worktree that has no files yet. */
export async function addWorktree(repository: Git, path: string, branch: string, start: string): Promise<void> {
  const add = ["worktree", "add", "--no-checkout", "-B", branch, path, start];
  await holdingRepository(repository, () => repository.at(repository.dir, WHOLE).run(add));
  const own = await gitDirOf(path);
  await shareFilterKeys(repository, join(own, "..", ".."), own);
}

/** Deletes a worktree's files, and has git forget it if it knows of it. `rm` follows no link, as git might. */
export async function removeWorktree(repository: Git, path: string): Promise<void> {
  await rm(path, { recursive: true, force: true });
  const remove = ["worktree", "remove", "--force", "--force", path];
  await holdingRepository(repository, () => repository.ask(remove, { no: 128 }));
}

/** Merges a commit into what is checked out, and returns the files in conflict. With any, the merge is left open. */
export async function mergeCommit(git: Git, commit: string, message: string): Promise<string[]> {
  try {
    await git.run(["merge", ...PLAINLY, "-m", message, commit]);
    return [];
  } catch (error) {
    const files = await git.list(["diff", "--name-only", "--diff-filter=U", "-z"]);
    if (files.length === 0) throw error;
    return files;
  }
}
