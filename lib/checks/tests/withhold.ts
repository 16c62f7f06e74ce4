import { CommitFiles, isFolder } from "../../workspaces/git/commit-files";
import { makeCommit } from "../../workspaces/git/commits";
import { foldersOf } from "../../workspaces/git/copies";
import { type Edit, editTree } from "../../workspaces/git/edit-tree";
import type { Git } from "../../workspaces/git/git";
import { mixedFile } from "./mixed-files";
import { Reach } from "./reach";
import type { Commands } from "./test-changes";

/** Files that a check is to get as they were in an earlier commit. */
export interface Pin {
  before: string;
  paths: string[];
}

interface Alterations {
  /** Where two name one file, the first counts. */
  pins: Pin[];
  /** Files that will be put into the checkout, so that nothing may stand in their way. */
  vacant: string[];
}

/** Returns a copy of the commit with the alterations, or the commit itself if they change nothing. The copy is on no branch. */
export async function withhold(
  git: Git,
  commit: string,
  { pins, vacant }: Alterations,
  swarm: Commands,
): Promise<string> {
  const files = new CommitFiles(git, commit);
  const edits = new Map<string, Edit>();
  for (const { before, paths } of pins.toReversed())
    for (const [path, edit] of await restored(paths, new CommitFiles(git, before), files, swarm)) edits.set(path, edit);
  const obstacles = await files.entries([...vacant, ...foldersOf(vacant)].filter((path) => path !== "."));
  for (const [path, entry] of obstacles) if (!isFolder(entry) || vacant.includes(path)) edits.set(path, undefined);
  const tree = edits.size > 0 && (await editTree(git, commit, edits));
  if (!tree || tree === (await git.treeOf(commit))) return commit;
  // It takes the commit's place in history, for a check that looks at what that changed.
  const [parents = "", message = ""] = (await git.run(["log", "-1", "--format=%P%x00%B", commit])).split("\0");
  return makeCommit(git, { tree, parents: parents.split(" ").filter(Boolean), message });
}

/** Of a file that is only partly tests or harness, the rest stays as it is now. */
async function restored(
  paths: string[],
  then: CommitFiles,
  now: CommitFiles,
  swarm: Commands,
): Promise<Map<string, Edit>> {
  // This runs for every check and every flagged card, so the commands are followed only if there is a mixed file.
  const hasMixed = paths.some((path) => mixedFile(path, new Set()));
  const [old, current, reach] = await Promise.all([
    then.entries(paths),
    hasMixed ? now.entries(paths) : undefined,
    hasMixed && Reach.of(swarm.commands, then, swarm.prefix),
  ]);
  const edits = new Map<string, Edit>();
  for (const path of paths) {
    const [was, is] = [old.get(path), current?.get(path)];
    const mixed = reach && !reach.isHarness(path) && !reach.isTest(path) && mixedFile(path, reach.words);
    if (mixed && is) {
      const { text } = mixed.restore((await then.text(path)) ?? "", (await now.text(path)) ?? "");
      edits.set(path, text === (await now.text(path)) ? is : { mode: was?.mode ?? is.mode, text });
    } else if (!mixed || mixed.part === "harness") edits.set(path, isFolder(was) ? undefined : was);
  }
  return edits;
}
