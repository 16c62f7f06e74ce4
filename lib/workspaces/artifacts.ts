import { copyFile, mkdir, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { isInside } from "../system/files";
import type { Home } from "../system/home";

/**
 * Copies the files that a run names into the run's own directory, where no later card can change them, and returns
 * the paths of the copies. Throws, naming the file, if one is missing or lies outside the workspace.
 */
export async function keepArtifacts(paths: string[], workspace: string, into: string, home: Home): Promise<string[]> {
  const root = await realpath(workspace);
  const musterHome = await realpath(home.root);
  const copies = new Set<string>();
  for (const path of paths) {
    const file = await realpath(resolve(workspace, path)).catch(() => refuse(path, "does not exist"));
    if (!isInside(root, file)) refuse(path, "is outside the workspace");
    // A workspace such as the user's home directory contains Muster's own, with its token and database.
    if (isInside(root, musterHome) && isInside(musterHome, file)) refuse(path, "is one of Muster's own files");
    if (!(await stat(file)).isFile()) refuse(path, "is not a file");
    const copy = join(into, relative(root, file));
    await mkdir(dirname(copy), { recursive: true });
    await copyFile(file, copy);
    copies.add(copy);
  }
  return [...copies];
}

function refuse(path: string, problem: string): never {
  throw new Error(`The artifact "${path}" ${problem}. Name only files in the workspace.`);
}
