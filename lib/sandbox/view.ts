import { linkSync, mkdirSync, realpathSync, rmSync } from "node:fs";
import { rm } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { isInside } from "../system/files";
import type { Home, RunFiles } from "../system/home";
import { all, type Layer } from "./layers";

/*
 * A confined run sees a folder of its own in place of Muster's home, with hard links to the files that it was given. So one
 * that comes while it runs, such as a child's artifact, can still be added.
 */

export function addToView(paths: string[], files: RunFiles, home: Home): void {
  for (const path of paths.filter((each) => isInside(home.root, each))) {
    const link = join(viewOf(files), relative(home.root, path));
    try {
      mkdirSync(dirname(link), { recursive: true });
      linkSync(path, link);
    } catch {
      // It is there already, or is gone and so would be missing outside a sandbox too.
    }
  }
}

/** Only Linux can put one folder in another's place. */
export function viewLayers(paths: string[], files: RunFiles, home: Home): Layer[] {
  if (process.platform !== "linux") return all("read", paths);
  addToView(paths, files, home);
  return [{ path: realpathSync(home.root), access: "read", source: viewOf(files) }];
}

function viewOf({ sandbox }: RunFiles): string {
  return join(sandbox, "view");
}

/** The view is small and Muster made it. Removing it through the thread pool would cost several times as much. */
export async function removeSandboxOf(files: RunFiles): Promise<void> {
  try {
    rmSync(viewOf(files), { recursive: true, force: true });
  } catch {
    // It is tried again with the rest.
  }
  await removeSandbox(files.sandbox);
}

/** A worker may have left something that cannot be removed, which is no reason to fail its run. */
export function removeSandbox(dir: string): Promise<void> {
  return rm(dir, { recursive: true, force: true }).catch(() => {});
}
