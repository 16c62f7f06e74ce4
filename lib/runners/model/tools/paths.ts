import type { FileHandle } from "node:fs/promises";
import { basename, isAbsolute, relative, resolve, sep } from "node:path";
import { text } from "../../../board/fields";
import { hasCode } from "../../../system/files";
import { type Boundary, openReal, realPathOf, trespass } from "../../../workspaces/boundary";
import type { RunSecrets } from "../../../workspaces/secrets/run-secrets";

export const pathField = text(4096).describe("As your card names it: relative, with no leading slash.");

/** Each finishes the sentence `"path" …`. */
const FAILURES: Record<string, string> = {
  ENOENT: "does not exist. Use list or search to find the right path.",
  EISDIR: "is a directory. Name a file in it.",
  ENOTDIR: "treats a file as a directory. Check the path with list.",
  EEXIST: "treats a file as a directory. Check the path with list.",
  EACCES: "is closed to you by its permissions. Use another file.",
  ELOOP: "is a loop of symbolic links. Use another path.",
  ENAMETOOLONG: "is too long. Use a shorter name.",
  ENXIO: "is a pipe, a socket or a device. Name an ordinary file.",
};

/** Does the work on the real path, if that is within bounds, and explains the system's errors in the model's terms. */
export async function atPath<Result>(
  { boundary, job }: { boundary: Boundary; job: { secrets: RunSecrets } },
  path: string,
  purpose: "list" | "read" | "write",
  work: (real: string) => Promise<Result>,
): Promise<Result> {
  try {
    const named = resolve(boundary.root, path);
    const real = await realPathOf(named);
    const problem = trespass(boundary, real);
    // Small models make up a folder for the workspace, and then copy whatever example they are given.
    const example = isAbsolute(path) ? `, such as "${basename(path)}"` : "";
    if (problem) throw new Error(`"${path}" ${problem}. Use a relative path within the workspace${example}.`);
    if (purpose === "write" && [named, real].some((each) => isInGit(relative(boundary.root, each)))) {
      throw new Error(`"${path}" is part of .git, which file tools never change. Change the project's files instead.`);
    }
    const refusal = purpose !== "list" && (await job.secrets.files.refusalOf(named, purpose));
    if (refusal) throw new Error(`"${path}" ${refusal}. Do without it, or ask.`);
    return await work(real);
  } catch (cause) {
    const failure = Object.entries(FAILURES).find(([code]) => hasCode(cause, code));
    throw failure ? new Error(`"${path}" ${failure[1]}`, { cause }) : cause;
  }
}

/** Opens only an ordinary file: opening a pipe in the usual way would hold one of Node's four file threads for ever. */
export async function withFile<Result>(
  real: string,
  flags: number,
  work: (file: FileHandle, bytes: number) => Promise<Result>,
): Promise<Result> {
  const file = await openReal(real, flags);
  try {
    const stats = await file.stat();
    if (stats.isFile()) return await work(file, stats.size);
    throw Object.assign(new Error("It is not an ordinary file."), { code: stats.isDirectory() ? "EISDIR" : "ENXIO" });
  } finally {
    await file.close();
  }
}

/** A hook or a setting in .git is a command. Some file systems ignore case, and invisible characters too. */
function isInGit(path: string): boolean {
  return path.split(sep).some((name) => name.replace(/\p{Cf}/gu, "").toLowerCase() === ".git");
}
