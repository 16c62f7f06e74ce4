import { existsSync } from "node:fs";
import { cp, lstat, mkdir, readdir, readFile, realpath, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { EXPERIMENT_SIZES } from "../../board/experiment";
import { inMegabytes } from "../../board/limits";
import { messageOf, Refusal } from "../../board/refusal";
import type { JudgeFile } from "../../store/experiments";
import { isInside } from "../../system/files";
import { Git, type GitUser } from "../../workspaces/git/git";
import { liesInRepository } from "../../workspaces/git/repository";

/** Copies what trials start from, less git's own files, what git ignores, and whatever lies in `closed`. */
export async function snapshot(source: string, into: string, closed: string[], user: GitUser): Promise<void> {
  const left = new Set<string>();
  const leaveIgnored = async (dir: string) => {
    for (const path of await ignoredIn(dir, user)) left.add(join(dir, path));
  };
  let files = 0;
  const filter = async (path: string) => {
    if (++files > EXPERIMENT_SIZES.sourceFiles) {
      throw new Refusal(
        "too_large",
        `${source} has over ${EXPERIMENT_SIZES.sourceFiles.toLocaleString("en")} files. Name a smaller "dir".`,
      );
    }
    const isClosed = closed.some((dir) => dir !== source && isInside(source, dir) && isInside(dir, path));
    if (isClosed || left.has(path) || path.endsWith(`${sep}.git`)) return false;
    // Git does not look into a repository within another, which has its own rules.
    if (existsSync(join(path, ".git"))) await leaveIgnored(path);
    return true;
  };
  await leaveIgnored(source);
  await mkdir(into, { recursive: true });
  // One entry at a time, because Node refuses to copy a folder into one below it, even if the filter leaves that out.
  for (const name of await readdir(source)) {
    await cp(join(source, name), join(into, name), { recursive: true, verbatimSymlinks: true, filter });
  }
}

/** The files and folders that git ignores, relative to `dir`. */
export async function ignoredIn(dir: string, user: GitUser): Promise<string[]> {
  if (!liesInRepository(dir)) return [];
  const listing = ["ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z"];
  const ignored = await Git.within(dir, user)
    .list(listing)
    .catch((error) => {
      throw new Refusal("wrong_state", `Cannot tell which files git ignores in ${dir}. ${messageOf(error)}`);
    });
  // A folder that its repository ignores as a whole is listed as "./", and is taken as it is.
  return ignored.includes("./") ? [] : ignored.map((path) => path.replace(/\/$/, ""));
}

export function copySnapshot(from: string, into: string): Promise<void> {
  return cp(from, into, { recursive: true, verbatimSymlinks: true });
}

/** A link is read as what it leads to: were it left out, an agent could put its own file in that place. */
export async function readJudge(dir: string, task: number): Promise<JudgeFile[]> {
  const files: JudgeFile[] = [];
  let bytes = 0;
  const read = async (path: string): Promise<void> => {
    const stats = await stat(path).catch(() => {
      throw new Refusal("bad_input", `${path} is a link that leads nowhere, or back to itself. Mend or remove it.`);
    });
    if (stats.isDirectory()) for (const name of await readdir(path)) await read(join(path, name));
    if (!stats.isFile()) return;
    bytes += stats.size;
    if (bytes > EXPERIMENT_SIZES.judgeBytes) {
      throw new Refusal(
        "too_large",
        `${dir} holds over ${inMegabytes(EXPERIMENT_SIZES.judgeBytes)}. Keep only the tests in "judge".`,
      );
    }
    files.push({ task, path: relative(dir, path), mode: stats.mode, content: await readFile(path) });
  };
  await read(dir);
  return files;
}

/** Removes whatever an agent left at a judge file's path, and any link on the way to that path. */
export async function layJudge(files: JudgeFile[], workspace: string): Promise<void> {
  const root = await realpath(workspace);
  for (const { path, mode, content } of files) {
    const file = join(root, path);
    let step = root;
    for (const name of dirname(path).split(sep)) {
      step = join(step, name);
      const stats = await lstat(step).catch(() => undefined);
      if (stats && !stats.isDirectory()) await rm(step);
    }
    await rm(file, { recursive: true, force: true });
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, content, { mode });
  }
}
