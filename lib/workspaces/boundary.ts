import { constants, type FileHandle, open, readlink, realpath } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../system/files";
import type { Home } from "../system/home";

/** As many as Linux follows. */
const MOST_LINKS = 40;

/** What a worker may reach. All paths here are real ones: absolute, and free of links. */
export interface Boundary {
  root: string;
  /** A workspace such as the user's home directory contains Muster's own, with its token and database. */
  closed?: string;
}

/** `root` is the top of the checkout, within which a worker could have put a link in the workspace's place. */
export async function boundaryOf(place: { workspace: string; root: string }, home: Home): Promise<Boundary> {
  const [root, top, musterHome] = await Promise.all([
    realpath(place.workspace),
    realpath(place.root),
    realPathOf(home.root),
  ]);
  if (!isInside(top, root))
    throw new Error(`${place.workspace} has become a link out of its worktree. Make it a folder again.`);
  return { root, closed: isInside(root, musterHome) ? musterHome : undefined };
}

/** macOS's O_NOFOLLOW_ANY, which Node does not name. */
const THROUGH_NO_LINK = 0x20000000;

/** Opens a real path that has been found within bounds. A live process may have swapped one of its folders for a link since. */
export async function openReal(real: string, flags: number): Promise<FileHandle> {
  if (process.platform === "darwin") return open(real, flags | constants.O_NONBLOCK | THROUGH_NO_LINK);
  const folder = await open(dirname(real), constants.O_RDONLY | constants.O_DIRECTORY);
  try {
    const held = `/proc/self/fd/${folder.fd}`;
    if ((await readlink(held)) !== dirname(real))
      throw new Error(`${real} was moved as it was being opened. Try again.`);
    return await open(`${held}/${basename(real)}`, flags | constants.O_NONBLOCK | constants.O_NOFOLLOW);
  } finally {
    await folder.close();
  }
}

/** Finishes the sentence `"path" …`, if the file is out of bounds. */
export function trespass({ root, closed }: Boundary, file: string): string | undefined {
  if (!isInside(root, file)) return "is outside the workspace";
  return closed && isInside(closed, file) ? "is one of Muster's own files" : undefined;
}

/** Where a path leads, even if nothing is there yet: writing to a dangling link would create its target. */
export function realPathOf(path: string): Promise<string> {
  let links = 0;
  async function follow(step: string): Promise<string> {
    const real = await realpath(step).catch(() => undefined);
    if (real !== undefined) return real;
    const place = join(await follow(dirname(step)), basename(step));
    const target = await readlink(place).catch(() => undefined);
    if (target === undefined) return place;
    if (++links > MOST_LINKS) throw Object.assign(new Error(`${path} is a loop of links.`), { code: "ELOOP" });
    return follow(resolve(dirname(place), target));
  }
  return follow(resolve(path));
}
