import { messageOf, Refusal, refuse } from "../../board/refusal";
import { list } from "../../board/words";
import { advanceBranch, holdingRepository, mergeCommit, removeWorktree } from "./branches";
import type { Git } from "./git";

const PUSH_MS = 120_000;

/**
 * Merges a swarm's work into one of the user's branches, and returns that branch's new tip. The merge is made in a
 * spare worktree, so the user's checkout only ever moves forward to a finished commit.
 */
export async function mergeInto(repository: Git, branch: string, work: string, message: string, spare: string) {
  const tip = await repository.tipOf(branch);
  if (!tip) throw new Refusal("bad_input", `The repository has no branch "${branch}". Name another to merge into.`);
  if (await repository.contains(tip, work)) return tip;
  const merged = (await repository.contains(work, tip))
    ? work
    : await mergeAside(repository, tip, work, message, spare);
  if (Array.isArray(merged)) {
    refuse(`It conflicts with ${branch} in ${list(merged, 20)}. Nothing was changed. Merge it with git, or push it.`);
  }
  const moved = await advanceBranch(repository, branch, tip, merged).catch((error) => {
    const files = [...messageOf(error).matchAll(/^\t(.*)/gm)].map(([, file]) => file ?? "");
    if (files.length === 0) refuse(`Nothing was changed, because ${messageOf(error)}`);
    refuse(`It would overwrite your uncommitted work in ${list(files, 20)}. Commit or stash that, and merge again.`);
  });
  return moved ? merged : refuse(`${branch} moved during the merge, so nothing was changed. Merge again.`);
}

/** Gives the commit, or the files in conflict. */
async function mergeAside(repository: Git, tip: string, work: string, message: string, path: string) {
  await holdingRepository(repository, () =>
    repository.run(["worktree", "add", "--no-checkout", "--detach", path, tip]),
  );
  try {
    await repository.at(path).run(["reset", "--hard"]);
    const conflicts = await mergeCommit(repository.at(path), work, message);
    return conflicts.length > 0 ? conflicts : await repository.at(path).run(["rev-parse", "HEAD"]);
  } finally {
    await removeWorktree(repository, path);
  }
}

export async function pushBranch(repository: Git, remote: string, branch: string, work: string): Promise<void> {
  const remotes = (await repository.run(["remote"])).split("\n").filter(Boolean);
  if (!remotes.includes(remote)) {
    const advice = remotes.length > 0 ? `Choose from ${list(remotes, 20)}.` : 'Add one with "git remote add".';
    throw new Refusal("bad_input", `The repository has no remote "${remote}". ${advice}`);
  }
  const push = ["push", "--", remote, `${work}:refs/heads/${branch}`];
  await repository
    .withHooks()
    .run(push, { timeout: PUSH_MS })
    .catch((error) => refuse(messageOf(error)));
}
