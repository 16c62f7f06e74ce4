import { lstat, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Git } from "./git";

export type Stamp = [size: number, changedAt: number];

/** By path. A directory's path ends in a slash, and it has neither a size nor a time. */
export type Stamps = Map<string, Stamp>;

/** All that a checkout has and git does not hold, ignored or not. */
export async function untrackedIn(git: Git): Promise<Stamps> {
  const stamps: Stamps = new Map();
  async function visit(path: string): Promise<void> {
    const stats = await lstat(join(git.dir, path)).catch(() => undefined);
    if (!stats) return;
    if (!stats.isDirectory()) return void stamps.set(path, [stats.size, stats.mtimeMs]);
    stamps.set(`${path}/`, [0, 0]);
    const names = await readdir(join(git.dir, path)).catch(() => []);
    await Promise.all(names.map((name) => visit(`${path}/${name}`)));
  }
  for (const path of await git.list(["ls-files", "--others", "--directory", "-z"]))
    await visit(path.replace(/\/$/, ""));
  return stamps;
}

export function isSame(one: Stamp, other: Stamp | undefined): boolean {
  return one[0] === other?.[0] && one[1] === other[1];
}
