import { constants, existsSync, type PathLike, type Stats } from "node:fs";
import { copyFile, link, lstat, mkdir, readlink, rename, rm, rmdir, symlink, unlink } from "node:fs/promises";
import { join } from "node:path";
import { hasCode } from "../../system/files";
import { locate, parentsOf } from "./raw-paths";

/** By raw path, with each directory before what is in it. What does not exist is left out. */
type Survey = Map<string, Stats>;

/**
 * Some of a checkout's files and its index, as they were. Git replaces a file and never writes into it, so a hard link
 * keeps the old one. Renaming that back needs neither free space nor the filter that may have stopped git.
 */
export class RestorePoint {
  private constructor(
    private readonly dir: string,
    private readonly gitDir: string,
    /** Raw paths, and the directories that they lie in. */
    private readonly places: string[],
    readonly before: Survey,
  ) {}

  static async take(dir: string, gitDir: string, paths: string[]): Promise<RestorePoint> {
    const places = [...new Set(paths.flatMap((path) => [...parentsOf(path), path]))];
    const point = new RestorePoint(dir, gitDir, places, await survey(dir, places));
    await point.save().catch((error) => point.discard().then(() => Promise.reject(error)));
    return point;
  }

  /** The paths at which something has been made, replaced or removed since. */
  async touched(): Promise<string[]> {
    const now = await survey(this.dir, this.places);
    return this.places.filter((path) => !isSame(this.before.get(path), now.get(path)));
  }

  /** Does all that it can, and returns the paths that it could not put back. */
  async restoreFiles(): Promise<string[]> {
    const now = await survey(this.dir, this.places);
    const touched = [...this.places.entries()].filter(([, path]) => !isSame(this.before.get(path), now.get(path)));
    const failed = new Set<string>();
    // What is new goes first, from the inside out, which makes room for any directory that must be made again.
    for (const [, path] of touched.toReversed()) {
      const remove = now.get(path)?.isDirectory() ? rmdir : unlink;
      if (now.has(path)) await remove(locate(this.dir, path)).catch(() => failed.add(path));
    }
    for (const [number, path] of touched) {
      const [old, place] = [this.before.get(path), locate(this.dir, path)];
      // A parent that is not as it was may be a link, which could lead anywhere.
      if (old && parentsOf(path).some((parent) => failed.has(parent))) failed.add(path);
      if (!old || failed.has(path)) continue;
      const back = old.isDirectory() ? mkdir(place, old.mode) : move(this.kept(number), place);
      await back.catch(() => failed.add(path));
    }
    return [...failed].sort();
  }

  async restoreIndex(): Promise<void> {
    const index = join(this.gitDir, "index");
    // A checkout with no files may have had no index.
    await (existsSync(this.kept("index")) ? rename(this.kept("index"), index) : rm(index, { force: true }));
  }

  discard(): Promise<void> {
    return rm(this.kept(""), { recursive: true, force: true });
  }

  private async save(): Promise<void> {
    // The name is fixed, so that this clears whatever a killed server left.
    await this.discard();
    await mkdir(this.kept(""));
    await keep(join(this.gitDir, "index"), this.kept("index")).catch(unlessMissing);
    for (const [number, path] of this.places.entries()) {
      const old = this.before.get(path);
      if (old?.isFile() || old?.isSymbolicLink()) await keep(locate(this.dir, path), this.kept(number));
    }
  }

  private kept(name: string | number): string {
    return join(this.gitDir, "muster-restore", String(name));
  }
}

/** Leaves out what lies behind a link, which may be anywhere. */
async function survey(dir: string, places: string[]): Promise<Survey> {
  const found: Survey = new Map();
  for (const path of places) {
    if (!parentsOf(path).every((parent) => found.get(parent)?.isDirectory())) continue;
    const stats = await lstat(locate(dir, path)).catch(unlessMissing);
    if (stats) found.set(path, stats);
  }
  return found;
}

/** A link keeps a file's inode from being reused, but changes its ctime. A file that was copied is known by both. */
function isSame(old: Stats | undefined, now: Stats | undefined): boolean {
  if (!old || !now) return old === now;
  if (old.isDirectory() || now.isDirectory()) return old.isDirectory() && now.isDirectory();
  return old.ino === now.ino && (now.nlink > 1 || old.ctimeMs === now.ctimeMs);
}

/** A worktree may be on another disk than its git directory, and some disks have no hard links. */
async function keep(source: PathLike, target: PathLike): Promise<void> {
  // Elsewhere than on Linux, a hard link to a symbolic link may be one to its target.
  if (process.platform !== "linux" && (await lstat(source)).isSymbolicLink()) return copy(source, target);
  await link(source, target).catch(() => copy(source, target));
}

function move(source: PathLike, target: PathLike): Promise<void> {
  return rename(source, target).catch(() => copy(source, target));
}

async function copy(source: PathLike, target: PathLike): Promise<void> {
  if ((await lstat(source)).isSymbolicLink()) await symlink(await readlink(source, "buffer"), target);
  else await copyFile(source, target, constants.COPYFILE_EXCL | constants.COPYFILE_FICLONE);
}

function unlessMissing(error: unknown): undefined {
  if (!hasCode(error, "ENOENT", "ENAMETOOLONG")) throw error;
}
