import { cp, lstat, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Git } from "./git";

/** Only a filter that hangs takes this long, and meanwhile the checkout is locked. */
const TIMEOUT_MS = 600_000;
const AS_IT_IS = { verbatimSymlinks: true, preserveTimestamps: true };

/**
 * Moves a checkout and its branch on, wholly or not at all. Git that fails or is ended half way leaves some files moved
 * and some missing. They are put back from copies, because git would need the very filter that stopped it.
 */
export async function fastForward(checkout: Git, from: string, to: string): Promise<void> {
  const paths = await checkout.list(["diff", "--name-only", "--no-renames", "-z", from, to, "--"]);
  const copies = await mkdtemp(join(tmpdir(), "muster-merge-"));
  const copyAll = async (source: string, target: string) => {
    for (const path of await filesAmong(paths, source)) {
      await rm(join(target, path), { recursive: true, force: true });
      await cp(join(source, path), join(target, path), AS_IT_IS);
    }
  };
  try {
    await copyAll(checkout.dir, copies);
    const merge = ["merge", "--quiet", "--ff-only", "--no-overwrite-ignore", to];
    await checkout.run(merge, { timeout: TIMEOUT_MS, outlivesServer: true }).catch(async (error: Error) => {
      if ((await checkout.resolve("HEAD")) === to) return;
      // With these words, git has refused before it touched anything.
      if (/\nAborting$|index\.lock/m.test(error.message)) throw error;
      for (const path of await filesAmong(paths, checkout.dir)) await rm(join(checkout.dir, path));
      await copyAll(copies, checkout.dir);
      throw error;
    });
  } finally {
    await rm(copies, { recursive: true, force: true });
  }
}

/** Leaves out what lies behind a link among them, which may be anywhere. */
async function filesAmong(paths: string[], dir: string): Promise<string[]> {
  const found = await Promise.all(paths.map((path) => lstat(join(dir, path)).catch(() => undefined)));
  const links = paths.filter((_, at) => found[at]?.isSymbolicLink());
  return paths.filter(
    (path, at) => found[at]?.isDirectory() === false && !links.some((link) => path.startsWith(`${link}/`)),
  );
}
