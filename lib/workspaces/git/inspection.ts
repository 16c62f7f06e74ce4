import { basename } from "node:path";
import { list } from "../../board/words";
import { markConflicts } from "./conflicts";
import { literally } from "./git";
import { hasHadConflict, oddEntriesOf, SUBMODULE_MODE } from "./index-file";
import { dropSeriesIn, Moves, markStart, openSeriesIn } from "./moves";
import { inOwnRepository, workInSubmodules } from "./submodules";
import type { Worktree } from "./worktree";

/** What a look at a worktree found, once its worker had gone. */
export interface Findings {
  /** Why its files are not the whole of the work, or not only that. It names the remedy. */
  fault?: string;
  /** Where the commits that its worker left behind are kept. */
  kept: string[];
  /** Git has merged something, so conflict markers may be git's and not the worker's own text. */
  hasMerged: boolean;
}

interface Detour {
  why: string;
  /** The commit with the card's own work. */
  home: string;
}

const STAY = "Do the work on the branch that the worktree is on, and leave it there.";

/** Leaves a worktree on its branch, with any conflict marked, so that its files can be committed. `known` is the card's to build on. */
export async function inspect(tree: Worktree, known: string[]): Promise<Findings> {
  const { git } = tree;
  tree.requireReady();
  const [moves, entries, hadConflict, head, tip] = await Promise.all([
    Moves.of(git),
    oddEntriesOf(git),
    hasHadConflict(git),
    git.resolve("HEAD"),
    git.tipOf(tree.branch),
  ]);
  const detour = await detourIn(tree, moves, { head, tip, known });
  const kept = [];
  let fault: string | undefined;
  for (const commit of await moves.leftBehindBy(detour?.home ?? head ?? "HEAD")) kept.push(await tree.keep(commit));
  if (detour) {
    const found = await tree.keepFiles("What its worker left");
    for (const commit of await dropSeriesIn(tree.path)) kept.push(await tree.keep(commit));
    await tree.moveTo(detour.home, { sparesIgnored: true });
    fault = `${detour.why} Its worktree is back at its own commits, and what was there is kept in ${found}. ${STAY}`;
  } else {
    if (!(await tree.hasOpenConflict())) await markConflicts(git, entries);
    const submodules = entries.flatMap(({ mode, path, stage }) => (mode === SUBMODULE_MODE && stage === 0 ? path : []));
    fault = (await workInSubmodules(git, submodules, known[0] ?? "HEAD")) ?? (await workInStash(tree));
    await markStart(git);
  }
  return { fault, kept, hasMerged: hadConflict || moves.mayHaveMerged() };
}

/** A sentence for what git would not add. */
export function faultOfRefused(paths: string[]): string | undefined {
  const repositories = paths.flatMap((path) => (path.endsWith("/") ? path.slice(0, -1) : []));
  if (repositories.length > 0) return inOwnRepository(repositories, "Delete its .git, or move it out of the worktree.");
  return paths.length > 0 ? `Git cannot add ${list(paths, 20)}. Make that readable, or delete it.` : undefined;
}

async function detourIn(
  tree: Worktree,
  moves: Moves,
  { head, tip, known }: { head: string | undefined; tip: string | undefined; known: string[] },
): Promise<Detour | undefined> {
  const own = tip ?? head ?? known[0] ?? "HEAD";
  const astray = await detourFrom(own, head, tree, moves);
  // The commit that it would be sent back to may have them too.
  const foreign =
    (head && (await moves.toForeignCommits(head, known))) ||
    (astray && (await moves.toForeignCommits(astray.home, known))) ||
    (await moves.toForeignFiles(() => tree.snapshot(), known));
  if (!foreign) return astray;
  const isOwnSound = !(await tree.git.contains(own, foreign.to));
  return {
    why: `It ended on commits that are not its own (${foreign.action}), and a merge would take them in.`,
    home: isOwnSound ? own : foreign.from,
  };
}

async function detourFrom(
  own: string,
  head: string | undefined,
  tree: Worktree,
  moves: Moves,
): Promise<Detour | undefined> {
  const { git } = tree;
  const series = await openSeriesIn(tree.path);
  if (series) return { why: `It left a ${series} unfinished.`, home: own };
  if (!head || !(await git.contains(head, own)))
    return { why: "It ended on an older commit or another branch, which lacks some of its work.", home: own };
  const last = moves.lastMade();
  if (last && !(await git.contains(head, last)) && (await tree.snapshot()) === (await git.treeOf(head)))
    return { why: "It committed its work, and then went back to an older commit that lacks it.", home: last };
  return undefined;
}

/** A stash that was applied and not dropped holds nothing that the files lack. */
async function workInStash(tree: Worktree): Promise<string | undefined> {
  const { git } = tree;
  const stashes = await git.list(["stash", "list", "-z", "--format=%H %gd %gs"]);
  for (const stash of stashes.filter((line) => line.includes(`${basename(tree.branch)}: `))) {
    const [commit = "", name] = stash.split(" ");
    const edited = await tree.preparation.edited();
    const shown = await git.list(["stash", "show", "--include-untracked", "--name-only", "--no-renames", "-z", commit]);
    const files = shown.filter((path) => !edited.includes(path)).slice(0, 500);
    if (files.length === 0) continue;
    const sinceThen = ["diff", "--name-only", `${commit}^`, await tree.snapshot(), "--", ...files.map(literally)];
    if (!(await git.run(sinceThen)))
      return `It left its work on ${list(files)} in ${name}. Take that back with \`git stash pop\`, or drop it.`;
  }
  return undefined;
}
