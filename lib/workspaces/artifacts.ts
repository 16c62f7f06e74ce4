import { copyFile, mkdir, realpath, stat } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import { inMegabytes, SIZES } from "../board/limits";
import type { Home } from "../system/home";
import { boundaryOf, trespass } from "./boundary";

/**
 * Copies the files that a run names into the run's own directory, where no later card can change them, and returns
 * the paths of the copies. Throws, having copied none, if one is missing or lies outside the workspace, or if they are
 * too large together.
 */
export async function keepArtifacts(paths: string[], workspace: string, into: string, home: Home): Promise<string[]> {
  if (paths.length === 0) return [];
  const boundary = await boundaryOf(workspace, home);
  const sizes = new Map<string, number>();
  for (const path of paths) {
    const file = await realpath(resolve(workspace, path)).catch(() => refuse(path, "does not exist"));
    const problem = trespass(boundary, file);
    if (problem) refuse(path, problem);
    const stats = await stat(file);
    if (!stats.isFile()) refuse(path, "is not a file");
    sizes.set(file, stats.size);
  }
  const total = [...sizes.values()].reduce((sum, size) => sum + size);
  if (total > SIZES.artifactBytes) {
    const excess = `come to ${inMegabytes(total)}, and the limit is ${inMegabytes(SIZES.artifactBytes)}`;
    throw new Error(`The artifacts ${excess}. Name fewer, or say where the large ones are.`);
  }

  const copies = [];
  for (const file of sizes.keys()) {
    const copy = join(into, relative(boundary.root, file));
    await mkdir(dirname(copy), { recursive: true });
    await copyFile(file, copy);
    copies.push(copy);
  }
  return copies;
}

function refuse(path: string, problem: string): never {
  throw new Error(`The artifact "${path}" ${problem}. Name only files in the workspace, or leave "artifacts" out.`);
}
