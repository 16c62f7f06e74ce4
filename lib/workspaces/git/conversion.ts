import { cp, realpath, rm } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import type { SandboxTerms } from "../../board/sandbox";
import { whyNoSandbox } from "../../sandbox/confine";
import { isLink } from "../../system/files";
import type { Home } from "../../system/home";
import { holdingBranch, holdingRepository } from "./branches";
import { gitDirOf } from "./checkout";
import { PrivateRepository } from "./private-repository";
import { submodulesOf } from "./submodules";
import type { Worktree } from "./worktree";

/** These tie a linked worktree to the user's repository. */
const TIES = ["commondir", "gitdir", "locked", "config.worktree"];

/**
 * Gives a linked worktree a repository of its own, because a confined worker cannot commit in the user's. It was made
 * by an earlier release, or before its card was confined. Until its `.git` changes, this can be cut short and begun again.
 */
export async function makePrivate(tree: Worktree, sandbox: SandboxTerms, home: Home): Promise<void> {
  const { repository, git, path, branch } = tree;
  const own = new PrivateRepository(path);
  if (await own.isAttached()) return;
  if (await whyNoSandbox({ home, env: repository.env })) return;
  await holdingBranch(repository, branch, async () => {
    const linked = await gitDirOf(path);
    // A worker with all the user's rights could have put any path in `.git`, and that folder is deleted below.
    const common = await repository.run(["rev-parse", "--path-format=absolute", "--git-common-dir"]);
    if (!(await isListedIn(common, linked))) return;
    await own.remove();
    const head = await repository.at(path).resolve("HEAD");
    const commit = (await repository.tipOf(branch)) ?? head ?? "";
    await own.prepare(repository, { commit, branch, sandbox });
    // HEAD, the index, the reflog, an open merge or rebase, and the submodules' repositories.
    const isWanted = (from: string, to: string) => !TIES.some((name) => from === join(linked, name)) && !isLink(to);
    await cp(linked, own.gitDir, { recursive: true, preserveTimestamps: true, filter: isWanted });
    await own.seal(repository);
    // The user's git would prune what only this worktree refers to.
    if (head && !(await repository.contains(commit, head))) await tree.keep(head);
    const inOwn = (...args: string[]) => git.run(args, { env: { GIT_DIR: own.gitDir } });
    await inOwn("pack-objects", "--quiet", "--indexed-objects", join(own.gitDir, "objects/pack/pack"));
    for (const [stash = "", ...words] of await stashesOf(tree))
      await inOwn("stash", "store", "-m", words.join(" "), stash);
    await own.attach();
    await holdingRepository(repository, () => rm(linked, { recursive: true, force: true }));
    // This has each submodule find its repository in the new place.
    if ((await submodulesOf(git)).length > 0) await git.run(["submodule", "absorbgitdirs"]);
  });
}

async function isListedIn(common: string, gitDir: string): Promise<boolean> {
  return dirname(await realpath(gitDir)) === join(await realpath(common), "worktrees");
}

/** A linked worktree shares the user's stash. Gives the commit and the words of each of its own, oldest first. */
async function stashesOf({ repository, branch }: Worktree): Promise<string[][]> {
  const stashes = await repository.list(["stash", "list", "-z", "--format=%H %gs"]);
  return stashes.flatMap((line) => (line.includes(`${basename(branch)}: `) ? [line.split(" ")] : [])).reverse();
}
