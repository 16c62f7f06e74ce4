import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

/** The top of the repository that a directory lies in. It starts no process, so a transaction may ask. */
export function rootAbove(dir: string): string | undefined {
  if (existsSync(join(dir, ".git"))) return dir;
  return dirname(dir) === dir ? undefined : rootAbove(dirname(dir));
}

/** A repository has one name, however it was reached. A path that is gone stays as it is. */
export function realPathOf(path: string): string {
  return existsSync(path) ? realpathSync.native(path) : path;
}
