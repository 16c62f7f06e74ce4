import { lstat, lutimes, readFile } from "node:fs/promises";
import { join } from "node:path";
import { gitDirOf } from "./checkout";
import { foldersOf } from "./copies";
import type { Git } from "./git";

/**
 * Does the work, and gives the tracked files that it read and the folders that it listed, by their times of access. It
 * gives nothing if that is unknown: the file system keeps no such times, or the work read git's own list of files.
 */
export async function readsDuring(git: Git, work: () => Promise<unknown>): Promise<Set<string> | undefined> {
  const files = await git.list(["ls-files", "-z"]);
  const paths = [...files, ...foldersOf(files)];
  const gitDir = await gitDirOf(git.dir);
  const [probe, index] = [join(gitDir, "commondir"), join(gitDir, "index")];
  await inBatches([probe, index, ...paths.map((path) => join(git.dir, path))], markUnread);
  await readFile(probe);
  await work();
  if (!(await wasRead(probe)) || (await wasRead(index))) return undefined;
  const read = await inBatches(paths, (path) => wasRead(join(git.dir, path)));
  return new Set(paths.filter((_, at) => read[at]));
}

async function markUnread(path: string): Promise<void> {
  const stats = await lstat(path).catch(() => undefined);
  if (stats) await lutimes(path, 0, stats.mtime);
}

async function wasRead(path: string): Promise<boolean> {
  return (await lstat(path).catch(() => undefined))?.atimeMs !== 0;
}

const BATCH = 256;

async function inBatches<Result>(paths: string[], work: (path: string) => Promise<Result>): Promise<Result[]> {
  const results = [];
  for (let at = 0; at < paths.length; at += BATCH)
    results.push(...(await Promise.all(paths.slice(at, at + BATCH).map(work))));
  return results;
}
