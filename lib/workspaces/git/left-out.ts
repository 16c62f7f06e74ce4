import { lstat } from "node:fs/promises";
import { join } from "node:path";
import { groupBy } from "../../board/lists";
import { namesCredentials } from "../secrets/names";
import { foldersOf } from "./copies";
import { isSame, untrackedIn } from "./untracked";
import type { Worktree } from "./worktree";

const MOST_NAMES = 100;
/** Enough for any source that an ignore rule caught by mistake, and too little for a build's output. */
export const WORTH_KEEPING = { files: 200, bytes: 20 * 1024 * 1024 };

/** What a worker wrote and no commit holds. Paths are from the top of the repository. */
export interface LeftOut {
  /** A folder that is new is named as one. The smallest come first. */
  names: string[];
  /** The new files that are worth a copy. */
  files: string[];
  /** How many files there are in all. */
  count: number;
}

/** Call this once all the work is committed. Anything that is still untracked is then something that git ignores, or an empty folder. */
export async function leftOutOf({ git, preparation }: Worktree): Promise<LeftOut> {
  const [now, prepared] = await Promise.all([untrackedIn(git), preparation.untracked()]);
  const written = [...now].filter(([path, stamp]) => !isSame(stamp, prepared.get(path)));
  const newFolders = new Set(written.map(([path]) => path));
  const nameOf = (path: string) =>
    [...foldersOf([path])].map((folder) => `${folder}/`).findLast((folder) => newFolders.has(folder)) ?? path;
  const groups = [...groupBy(written, ([path]) => nameOf(path))].sort(
    ([, one], [, other]) => one.length - other.length,
  );
  const all = groups.flatMap(([, entries]) => entries).filter(([path]) => !path.endsWith("/"));
  const files = [];
  let room = WORTH_KEEPING.bytes;
  for (const [path, [size]] of all.slice(0, WORTH_KEEPING.files)) {
    // What `copy` or `setup` made may hold a secret, also after an edit.
    if (prepared.has(path) || namesCredentials(path) || !(await lstat(join(git.dir, path))).isFile()) continue;
    if (size > room) continue;
    files.push(path);
    room -= size;
  }
  return { names: groups.slice(0, MOST_NAMES).map(([name]) => name), files, count: all.length };
}
