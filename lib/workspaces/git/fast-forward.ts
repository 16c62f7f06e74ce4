import { existsSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../board/refusal";
import { list } from "../../board/words";
import type { Git } from "./git";
import { filesInTheWay } from "./in-the-way";
import { rawPaths, readable } from "./raw-paths";
import { RestorePoint } from "./restore-point";

/** Only a filter that hangs takes this long, and meanwhile the checkout is locked. */
export const TIMEOUT_MS = 600_000;
/** Naming a strategy overrules `pull.twohead`, which could forbid a fast-forward. */
const MERGE = ["merge", "--quiet", "--ff-only", "--strategy=recursive", "--no-autostash", "--no-overwrite-ignore"];
const NAMES = ["--name-only", "--no-renames", "--ignore-submodules=none"];

/** Nothing was changed. */
export class WouldOverwrite extends Error {
  constructor(readonly files: string[]) {
    super(`It would overwrite your uncommitted work in ${list(files, 20)}. Commit, stash or move that, and try again.`);
  }
}

/** The branch did not move, but some of the checkout did. */
export class HalfMoved extends Error {
  constructor(
    dir: string,
    readonly files: string[],
    cause: unknown,
  ) {
    super(
      `The merge stopped half way in ${dir}, and ${list(files, 20)} could not be put back. Nothing was committed. ` +
        'Mend the cause, and run "git status" there. Undo the changes to these files with ' +
        `"git restore --staged --worktree FILE", delete those that are new, and try again. The cause: ${messageOf(cause)}`,
      { cause },
    );
  }
}

interface Move {
  checkout: Git;
  from: string;
  to: string;
  /** The raw paths that differ between them. */
  paths: string[];
  lock: string;
  point: RestorePoint;
}

/**
 * Moves a checkout and its branch on, wholly or not at all. Any error but `HalfMoved` means that nothing was changed.
 * One git process makes the whole move, so that it is finished even if the server dies.
 */
export async function fastForward(checkout: Git, from: string, to: string): Promise<void> {
  const [place, paths] = await Promise.all([
    checkout.run(["rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--absolute-git-dir"]),
    rawPaths(checkout, ["diff-tree", "-r", ...NAMES, from, to, "--"]),
  ]);
  const [, head, ref = "", gitDir = ""] = /^(\w+)\n([^\n]+)\n(.+)$/s.exec(place) ?? [];
  if (head === to) return;
  if (head !== from) throw new Error(`${checkout.dir} has just moved to another commit. Try again.`);
  const lock = join(gitDir, "index.lock");
  if (existsSync(lock))
    throw new Error(`Git is at work in ${checkout.dir}. Try again, or delete ${lock} if it is not.`);
  const point = await RestorePoint.take(checkout.dir, gitDir, paths);
  try {
    const env = withoutMergeOptions(ref, checkout.env);
    const failure = await checkout.run([...MERGE, to], { env, timeout: TIMEOUT_MS, outlivesServer: true }).then(
      () => new Error(`git merge did not move ${checkout.dir} to ${to}. Merge that commit with git, to see why.`),
      (error: unknown) => error,
    );
    await settle({ checkout, from, to, paths, lock, point }, failure);
  } finally {
    // The next move clears what is left, and failing here would hide how this one went.
    await point.discard().catch(() => {});
  }
}

/** The setting is passed in the environment, because `-c` cannot name a branch that has "=" in its name. */
function withoutMergeOptions(ref: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const count = Number(env.GIT_CONFIG_COUNT ?? 0);
  return {
    GIT_CONFIG_COUNT: String(count + 1),
    [`GIT_CONFIG_KEY_${count}`]: `branch.${ref.replace("refs/heads/", "")}.mergeOptions`,
    [`GIT_CONFIG_VALUE_${count}`]: "",
  };
}

/** Trusts the disk, whatever git said. If the branch has not reached its target, this undoes the other changes and throws. */
async function settle(move: Move, failure: unknown): Promise<void> {
  const { checkout, from, to, paths, lock, point } = move;
  const halfMoved = (files: string[]) => new HalfMoved(checkout.dir, files.map(readable), failure);
  const unknown = () => Promise.reject(halfMoved(paths));
  const head = await checkout.run(["rev-parse", "HEAD"]).catch(unknown);
  if (head === to || (head !== from && (await checkout.contains(head, to)))) return;
  const touched = await point.touched().catch(unknown);
  // Somebody else has moved the checkout meanwhile, so the old files no longer belong in it.
  if (head !== from) throw touched.length > 0 ? halfMoved(touched) : failure;

  const stuck = await point.restoreFiles().catch(unknown);
  // Git changes files only while it holds the lock, and leaves that behind if it is killed.
  if (touched.length > 0) await rm(lock, { force: true }).catch(unknown);
  const behind = new Set(await rawPaths(checkout, ["diff-index", "--cached", ...NAMES, to, "--"]).catch(unknown));
  const pending = paths.filter((path) => behind.has(path));
  // Git writes the index atomically. An index that lacks any part of the change is still the user's.
  if (pending.length === 0 && paths.length > 0) await point.restoreIndex().catch(unknown);
  if (stuck.length > 0) throw halfMoved(stuck);
  if (touched.length > 0) throw failure;
  const inTheWay = await filesInTheWay(checkout, pending, point.before).catch(() => []);
  throw inTheWay.length > 0 ? new WouldOverwrite(inTheWay) : failure;
}
