import { copyFile, mkdir, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import type { Home } from "../system/home";
import { boundaryOf, trespass } from "./boundary";

/**
 * Copies the files that a run names into the run's own directory, where no later card can change them, and returns
 * the paths of the copies. Throws, naming the file, if one is missing or lies outside the workspace.
 */
export async function keepArtifacts(paths: string[], workspace: string, into: string, home: Home): Promise<string[]> {
  const boundary = await boundaryOf(workspace, home);
  const copies = new Set<string>();
  for (const path of paths) {
    const file = await realpath(resolve(workspace, path)).catch(() => refuse(path, "does not exist"));
    const problem = trespass(boundary, file);
    if (problem) refuse(path, problem);
    if (!(await stat(file)).isFile()) refuse(path, "is not a file");
    const copy = join(into, relative(boundary.root, file));
    await mkdir(dirname(copy), { recursive: true });
    await copyFile(file, copy);
    copies.add(copy);
  }
  return [...copies];
}

function refuse(path: string, problem: string): never {
  throw new Error(`The artifact "${path}" ${problem}. Name only files in the workspace.`);
}
