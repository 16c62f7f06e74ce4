import { CARD_TRAILER, cardIdIn } from "../../store/commit-message";
import { CommitFiles, isFolder } from "./commit-files";
import { applyOnto, makeCommit, mergeMarking, type Revision, revisionOf } from "./commits";
import { editTree } from "./edit-tree";
import type { Git } from "./git";

/* A swarm's branch is a line of commits, each of which names the card that made it. */

export interface Step {
  commit: string;
  /** The commit before it, and the one that it merged, if any. */
  base: string;
  brings?: string;
  /** Empty for a commit that an update or a person made. */
  cardId: string;
  message: string;
  /** Git's variables for its author. */
  author: Record<string, string>;
}

const FORMAT = ["%H", "%P", `%(trailers:key=${CARD_TRAILER},valueonly,separator=%x20)`, "%an", "%ae", "%ad", "%B"];

/** Oldest first. */
export async function stepsBetween(git: Git, from: string, tip: string): Promise<Step[]> {
  const log = [
    "log",
    "-z",
    "--reverse",
    "--first-parent",
    "--date=raw",
    `--format=${FORMAT.join("%x00")}`,
    `${from}..${tip}`,
  ];
  const fields = (await git.run(log)).split("\0");
  return Array.from({ length: Math.floor(fields.length / FORMAT.length) }, (_, index) => {
    const [commit = "", parents = "", trailer = "", name = "", email = "", date = "", message = ""] = fields.slice(
      index * FORMAT.length,
      (index + 1) * FORMAT.length,
    );
    const [base = "", brings] = parents.split(" ");
    const author = { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date };
    return { commit, base, brings, cardId: cardIdIn(trailer), message: message.trim(), author };
  });
}

/**
 * Rebuilds the branch with only these steps. Returns its tip, or the first step that no longer applies. `known` caches
 * earlier results.
 */
export async function replay(
  git: Git,
  from: string,
  steps: Step[],
  known: Map<string, Revision>,
): Promise<string | { step: Step; files: string[] }> {
  let tip = await revisionOf(git, from);
  for (const step of steps) {
    const key = `${step.commit} on ${tip.commit}`;
    const applied =
      known.get(key) ?? (await applyOnto(git, { ...step, head: step.commit }, tip, step.message, step.author));
    if (Array.isArray(applied)) return { step, files: applied };
    known.set(key, applied);
    tip = applied;
  }
  return tip.commit;
}

/**
 * Returns the commit's files with these steps undone. If later work conflicts in a file, that file goes back to how it
 * was before the step.
 */
export async function without(git: Git, commit: string, steps: Step[]): Promise<string> {
  let result = commit;
  for (const { commit: made, base } of steps.toReversed()) {
    const onStep = (files: string) =>
      makeCommit(git, { tree: `${files}^{tree}`, parents: [made], message: "For a merge" });
    result = await mergeOrTake(git, await onStep(result), await onStep(base), base);
  }
  return result;
}

/** Gives a commit of the two merged, with the files in conflict as `source` has them. */
export async function mergeOrTake(git: Git, ours: string, theirs: string, source: string): Promise<string> {
  const { tree, conflicts = [] } = await mergeMarking(git, ours, theirs);
  const entries = await new CommitFiles(git, source).entries(conflicts);
  const edits = new Map(conflicts.map((path) => [path, isFolder(entries.get(path)) ? undefined : entries.get(path)]));
  const settled = edits.size > 0 ? await editTree(git, tree, edits) : tree;
  return makeCommit(git, { tree: settled, parents: [ours], message: "What a card's change is measured from" });
}

/** When a branch gained a commit. A fast-forward leaves no trace but in the reflog; without one, this is the commit's own date. */
export async function whenGained(git: Git, branch: string, commit: string): Promise<number> {
  const ref = `refs/heads/${branch}`;
  const later = await git.run(["rev-list", "--ancestry-path", `${commit}..${ref}`, "--"]);
  const having = new Set([commit, ...later.split("\n")]);
  const moves = await git.run(["log", "--walk-reflogs", "--date=unix", "--format=%H %gd", ref, "--"]);
  const first = [...moves.matchAll(/^(\w+) .*@\{(\d+)\}$/gm)].findLast(([, tip = ""]) => having.has(tip));
  return 1000 * Number(first?.[2] ?? (await git.run(["log", "-1", "--format=%ct", commit, "--"])));
}
