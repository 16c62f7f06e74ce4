import { list } from "../../board/words";
import { oddEntriesOf, SUBMODULE_MODE } from "./index-file";
import { leftOutOf } from "./left-out";
import type { Worktree } from "./worktree";

/** Returns a sentence that says what would be lost, or nothing if the worktree's branch has all of its work. */
export async function whatIsUnsaved(tree: Worktree): Promise<string | undefined> {
  const { git, branch } = tree;
  if (!tree.isReady()) return "It is not a whole worktree.";
  if (tree.awaitsRollback() || (await git.resolve("MERGE_HEAD")))
    return "A review or a merge was left unfinished in it.";
  if ((await git.ask(["symbolic-ref", "--quiet", "HEAD"], { no: 1 })) !== `refs/heads/${branch}`)
    return `It is not on ${branch}.`;
  if ((await tree.snapshot()) !== (await git.treeOf("HEAD"))) return "It has changes that are not committed.";
  // A repository within keeps its commits to itself.
  if ((await oddEntriesOf(git)).some(({ mode }) => mode === SUBMODULE_MODE))
    return "It has a submodule, whose commits may be nowhere else.";
  const { names, count } = await leftOutOf(tree);
  return count > 0 ? `It has files that no commit holds: ${list(names)}.` : undefined;
}
