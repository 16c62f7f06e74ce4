import { mkdir, readdir, rename } from "node:fs/promises";
import { dirname, join } from "node:path";

/** Where the files of a command that was cut short go: beside its workspace, under the id of the run that follows it. */
export function asideOf(workspace: string, runId: string): string {
  return `${workspace}.before-${runId}`;
}

/** Moves a scratch directory aside, and leaves an empty one in its place. Says where its files went, if it had any. */
export async function renewScratch(dir: string, runId: string): Promise<string | undefined> {
  if ((await readdir(dir)).length === 0) return undefined;
  const aside = asideOf(dir, runId);
  await rename(dir, aside);
  await mkdir(dir);
  return `It starts again in an empty folder. What its last run left is in ${aside}.`;
}

export async function moveAside(paths: string[], from: string, aside: string): Promise<void> {
  for (const path of paths) {
    await mkdir(dirname(join(aside, path)), { recursive: true });
    await rename(join(from, path), join(aside, path));
  }
}
