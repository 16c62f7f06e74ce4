import type { Candidate } from "../../board/candidate";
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
  const merge = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", ours, theirs];
  const { isNo, output } = await git.askWhy(merge, { no: 1, timeout: MERGE_MS });
  const [tree, ...files] = output.split("\0").filter(Boolean);
  if (!tree) throw new Error(`The repository lacks the commit ${ours} or ${theirs}.`);
  return isNo ? files : tree;
}

/** Gives a candidate's change as one commit on top of `tip`, or the files in conflict. It makes no empty commit. */
export async function applyOnto(
  git: Git,
  { base, head }: Pick<Candidate, "base" | "head">,
  tip: Revision,
  message: string,
): Promise<Revision | string[]> {
  if (tip.commit === base) return revisionOf(git, head);
  // With this parent the merge starts from `base`, even if the branch has been rewritten since.
  const ours = await makeCommit(git, { tree: tip.tree, parents: [base], message: "The work merged since" });
  const tree = await mergeTrees(git, ours, head);
  if (Array.isArray(tree)) return tree;
  return tree === tip.tree ? tip : { tree, commit: await makeCommit(git, { tree, parents: [tip.commit], message }) };
}
