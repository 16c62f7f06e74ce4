import { readlink, realpath } from "node:fs/promises";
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

export async function boundaryOf(workspace: string, home: Home): Promise<Boundary> {
  const [root, musterHome] = await Promise.all([realpath(workspace), realPathOf(home.root)]);
  return { root, closed: isInside(root, musterHome) ? musterHome : undefined };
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
