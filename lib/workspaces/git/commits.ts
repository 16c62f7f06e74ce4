import { type Candidate, parentsOn } from "../../board/candidate";
import type { Git } from "./git";

/* Commits and merges that are made in the object store. They touch no file and move no branch. */

/** A merge driver is the user's own program, and may hang. */
const MERGE_MS = 600_000;
/** Time for a person to find their key. */
const SIGNING_MS = 120_000;

/** A commit, with the id of its files. */
export interface Revision {
  commit: string;
  tree: string;
}

interface NewCommit {
  tree: string;
  parents: string[];
  message: string;
  /** Git's variables for its author and its dates. */
  env?: Record<string, string>;
  signed?: boolean;
}

export function makeCommit(git: Git, { tree, parents, message, env, signed }: NewCommit): Promise<string> {
  const options = [...parents.flatMap((parent) => ["-p", parent]), ...(signed ? ["-S"] : []), "-m", message];
  return git.run(["commit-tree", ...options, tree], { env, timeout: SIGNING_MS });
}

export async function revisionOf(git: Git, commit: string): Promise<Revision> {
  return { commit, tree: await git.treeOf(commit) };
}

/** Gives the merged tree, or the files in conflict. */
export async function mergeTrees(git: Git, ours: string, theirs: string): Promise<string | string[]> {
  const { tree, conflicts } = await mergeMarking(git, ours, theirs);
  return conflicts ?? tree;
}

/** With `conflicts`, the tree has markers in those files. */
export async function mergeMarking(
  git: Git,
  ours: string,
  theirs: string,
): Promise<{ tree: string; conflicts?: string[] }> {
  const merge = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs];
  const { isNo, output } = await git.askWhy(merge, { no: 1, timeout: MERGE_MS });
  const [tree, ...files] = output.split("\0").filter(Boolean);
  if (!tree) throw new Error(`The repository lacks the commit ${ours} or ${theirs}.`);
  return { tree, conflicts: isNo ? files : undefined };
}

/** Gives a candidate's change as one commit on top of `tip`, or the files in conflict. It makes no empty commit. */
export async function applyOnto(
  git: Git,
  change: Pick<Candidate, "base" | "head"> & { brings?: string | null },
  tip: Revision,
  message: string,
  env?: NewCommit["env"],
): Promise<Revision | string[]> {
  const { base, head, brings } = change;
  if (tip.commit === base) return revisionOf(git, head);
  const files = brings ? await withEarlierUpdates(git, tip, base, brings) : tip.tree;
  if (Array.isArray(files)) return files;
  // With this parent the merge starts from `base`, even if the branch has been rewritten since.
  const ours = await makeCommit(git, { tree: files, parents: [base], message: "The work merged since" });
  const tree = await mergeTrees(git, ours, head);
  if (Array.isArray(tree)) return tree;
  if (tree === tip.tree && !brings) return tip;
  return { tree, commit: await makeCommit(git, { tree, parents: parentsOn(tip.commit, change), message, env }) };
}

/**
 * A merge's change has none of the commits that its `base` had already, and a drop may have taken those from `tip`. They
 * are merged again here, or it would name them as merged without their changes, and so undo them on the user's branch.
 */
async function withEarlierUpdates(git: Git, tip: Revision, base: string, brings: string): Promise<string | string[]> {
  const had = await newestShared(git, brings, [base]);
  if (await git.contains(tip.commit, had)) return tip.tree;
  // Commits that were added to a pull request stand on the swarm's own, of which a drop is meant to take some away.
  const line = await git.run(["rev-list", "--first-parent", base, "--not", tip.commit, "--"]);
  return line.includes(had) ? tip.tree : mergeTrees(git, tip.commit, had);
}

/** The newest commit that `commit` shares with any of the others. In a tie, it is the one that the first of the others has. */
export async function newestShared(git: Git, commit: string, others: string[]): Promise<string> {
  const shared = (await git.run(["merge-base", "--all", commit, ...others])).split("\n");
  for (const each of shared.length > 1 ? shared : []) if (await git.contains(others[0] ?? each, each)) return each;
  return shared[0] ?? commit;
}
