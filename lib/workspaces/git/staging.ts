import { rm } from "node:fs/promises";
import { join } from "node:path";
import { newId } from "../../system/ids";
import { copyIndex, gitDirOf } from "./checkout";
import type { Git } from "./git";
import { oddEntriesOf, revealHidden, SUBMODULE_MODE, updateIndex } from "./index-file";
import type { Preparation } from "./preparation";
import { submodulesOf } from "./submodules";

export interface Staged {
  tree: string;
  /** What git cannot hold: a repository that is no submodule, with a slash at its end, or a file that cannot be read. */
  refused: string[];
}

/** Puts a worktree's files in an index, less all that `copy` and `setup` did. `base` tells which of them are new. */
export async function stageWork(
  git: Git,
  preparation: Preparation,
  base: string,
  env?: Record<string, string>,
): Promise<Staged> {
  await revealHidden(git, await oddEntriesOf(git, env), env);
  const isWhole = (await git.ask(["add", "--all", "--ignore-errors"], { env, no: 1 })) !== undefined;
  const prepared = await preparation.untracked();
  const compare = ["diff-index", "--cached", "--diff-filter=A", "--ignore-submodules=none", "-z", base, "--"];
  const fields = await git.list(compare, { env });
  const added = fields.filter((_, at) => at % 2 === 1);
  const repositories = added.filter((_, at) => fields[at * 2]?.split(" ")[1] === SUBMODULE_MODE);
  const submodules = repositories.length > 0 ? await submodulesOf(git) : [];
  const strays = repositories.filter((path) => !submodules.includes(path));
  await updateIndex(git, "--force-remove", [...added.filter((path) => prepared.has(path)), ...strays], env);
  await preparation.unstageEdits(env);
  const left =
    isWhole && strays.length === 0 ? [] : await git.list(["ls-files", "--others", "--exclude-standard", "-z"], { env });
  return { tree: await git.run(["write-tree"], { env }), refused: left.filter((path) => !prepared.has(path)) };
}

/** The tree that `stageWork` would give, made in an index of its own. */
export async function snapshotOf(git: Git, preparation: Preparation, base: string): Promise<string> {
  const gitDir = await gitDirOf(git.dir);
  const env = { GIT_INDEX_FILE: join(gitDir, `index-${newId()}`) };
  try {
    await copyIndex(gitDir, env.GIT_INDEX_FILE);
    return (await stageWork(git, preparation, base, env)).tree;
  } finally {
    await rm(env.GIT_INDEX_FILE, { force: true });
  }
}

/** Whether a commit since `base` adds a file of `copy` or `setup`. It may be a secret, so no commit that has it is kept. */
export async function hasCommittedPrepared(git: Git, preparation: Preparation, base: string): Promise<boolean> {
  const prepared = await preparation.untracked();
  if (prepared.size === 0) return false;
  const log = ["log", "--format=", "--name-only", "--no-renames", "--diff-filter=A", "-z", `${base}..HEAD`, "--"];
  return (await git.list(log)).some((path) => prepared.has(path.trim()));
}
