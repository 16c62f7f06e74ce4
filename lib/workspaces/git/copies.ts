import { constants, existsSync } from "node:fs";
import { copyFile, lstat, mkdir, readdir, realpath, stat, symlink } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { isInside } from "../../system/files";
import { type Git, literally } from "./git";

/** One thing that `copy` puts in a checkout. Its `name` is its path from the top of that. */
export type Copy = { name: string } & (
  | { kind: "folder" }
  | { kind: "file"; source: string; changedAt: number }
  | { kind: "link"; target: string }
);

/**
 * Lists what these paths of the user's checkout hold and git does not. A link to what another checkout has of its own
 * stays a link, so that it leads to that checkout's code and not to the user's. Any other link is followed.
 */
async function listCopies(repository: Git, prefix: string, paths: string[]): Promise<Copy[]> {
  if (paths.length === 0) return [];
  const root = await realpath(repository.dir);
  const tracked = new Set(await repository.list(["ls-files", "-z"]));
  const trackedFolders = foldersOf(tracked);
  const names = paths.map((path) => relative(root, join(root, prefix, path)));
  const isShared = (name: string) =>
    tracked.has(name) || trackedFolders.has(name || ".") || names.some((copied) => isInside(copied, name));
  const copies: Copy[] = [];

  async function visit(name: string, above: string[]): Promise<void> {
    const source = await realpath(join(root, name)).catch(() => undefined);
    if (source === undefined || tracked.has(name) || name === ".git") return;
    const isLink = (await lstat(join(root, name))).isSymbolicLink();
    if (isLink && isInside(root, source) && isShared(relative(root, source)))
      return void copies.push({ kind: "link", name, target: relative(dirname(join(root, name)), source) || "." });
    const stats = await stat(source);
    if (stats.isFile()) copies.push({ kind: "file", name, source, changedAt: stats.mtimeMs });
    if (!stats.isDirectory() || above.includes(source)) return;
    copies.push({ kind: "folder", name });
    for (const entry of await readdir(source)) await visit(join(name, entry), [...above, source]);
  }

  for (const name of names) {
    if (!existsSync(join(root, name)))
      throw new Error(`There is no ${join(root, name)} to copy. Create it, or take it out of "copy".`);
    const above = [...foldersOf([name])].reverse();
    copies.push(...above.map((folder) => ({ kind: "folder" as const, name: folder })));
    await visit(name, []);
  }
  return copies;
}

/** What every checkout of a swarm gets. A held-out file is left out, even from a folder that is copied. */
export async function listCopiesOf(
  repository: Git,
  prefix: string,
  { copy, holdout }: Record<"copy" | "holdout", string[]>,
) {
  const heldOut = holdout.map((path) => join(prefix, path));
  return (await listCopies(repository, prefix, copy)).filter(
    ({ name }) => !heldOut.some((path) => isInside(path, name)),
  );
}

/** Throws if a worker would have one of them all the same, because git tracks it. */
export async function listHoldout(repository: Git, prefix: string, holdout: string[]): Promise<Copy[]> {
  for (const name of holdout.map((path) => join(prefix, path))) {
    if (!existsSync(join(repository.dir, name)))
      throw new Error(`There is no ${join(repository.dir, name)} to hold out. Create it, or take it out of "holdout".`);
    const [tracked] = await repository.list(["ls-files", "-z", "--", literally(name)]);
    if (tracked)
      throw new Error(`Git tracks ${tracked}, so every worker can read it. Name only untracked files in "holdout".`);
  }
  return listCopies(repository, prefix, holdout);
}

/** Files that the checkout already has were committed, and are left alone. Nothing is written through a committed link. */
export async function placeCopies(copies: Copy[], checkout: string, signal?: AbortSignal): Promise<void> {
  const folders = new Set(["."]);
  for (const copy of copies) {
    signal?.throwIfAborted();
    if (!folders.has(dirname(copy.name))) continue;
    const path = join(checkout, copy.name);
    const there = await lstat(path).catch(() => undefined);
    if (copy.kind === "folder" && (!there || there.isDirectory())) folders.add(copy.name);
    if (there) continue;
    if (copy.kind === "folder") await mkdir(path);
    else if (copy.kind === "link") await symlink(copy.target, path);
    else await copyFile(copy.source, path, constants.COPYFILE_FICLONE);
  }
}

/** Every folder that one of these paths lies in, up to ".". */
export function foldersOf(paths: Iterable<string>): Set<string> {
  const folders = new Set<string>();
  for (const path of paths) for (let at = dirname(path); !folders.has(at); at = dirname(at)) folders.add(at);
  return folders;
}
