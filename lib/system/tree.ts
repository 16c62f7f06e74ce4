import type { Stats } from "node:fs";
import { lstat, opendir, readdir, rm, rmdir, unlink } from "node:fs/promises";
import { join } from "node:path";
import { mapFewAtOnce } from "./few-at-once";
import { hasCode } from "./files";

/* Folders of any size, without holding up the event loop. No link is followed, and what vanishes is passed over. */

/** A folder's own size grows with its entries. One of this size has a few thousand. */
const LARGE_FOLDER_BYTES = 64 * 1024;
const NAMES_AT_ONCE = 1000;

/** `readdir` makes all the names in one step, but takes fewer calls for a small folder. */
export async function namesIn(dir: string, { size }: Stats): Promise<string[]> {
  if (size < LARGE_FOLDER_BYTES) return readdir(dir);
  const names: string[] = [];
  for await (const { name } of await opendir(dir, { bufferSize: NAMES_AT_ONCE })) names.push(name);
  return names;
}

export async function sizeOfTree(root: string): Promise<number> {
  let bytes = 0;
  await walk(root, (_, stats) => {
    if (!stats.isDirectory()) bytes += stats.size;
  });
  return bytes;
}

/** A recursive `rm` starts on every entry at once. Here it only gets what the walk has missed, such as a new file. */
export function removeTree(root: string): Promise<void> {
  const removeRest = (dir: string) => rm(dir, { recursive: true, force: true, maxRetries: 3 });
  return walk(root, (path, stats) => (stats.isDirectory() ? rmdir(path).catch(() => removeRest(path)) : unlink(path)));
}

/** Visits a folder after all that is in it. */
async function walk(path: string, visit: (path: string, stats: Stats) => void | Promise<void>): Promise<void> {
  try {
    const stats = await lstat(path);
    if (stats.isDirectory()) await mapFewAtOnce(await namesIn(path, stats), (name) => walk(join(path, name), visit));
    await visit(path, stats);
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
  }
}
