import { realpath, stat } from "node:fs/promises";
import { resolve } from "node:path";
import { isInside } from "../system/files";

/**
 * Throws unless each file is in the workspace, and has changed since the file `marker` was made. That tells a worker
 * that shares the disk from one that only knows a name. Every fault has the same words, or they would tell what exists.
 */
export async function requireWrittenSince(marker: string, paths: string[], workspace: string): Promise<void> {
  const isWritten = async (path: string) => {
    const [root, file] = await Promise.all([realpath(workspace), realpath(resolve(workspace, path))]);
    // A file that is moved or unpacked keeps its modification time, but gets a new ctime.
    return isInside(root, file) && (await stat(file)).ctimeMs >= (await stat(marker)).ctimeMs;
  };
  for (const path of paths) {
    if (await isWritten(path).catch(() => false)) continue;
    throw new Error(
      `The artifact "${path}" is not a file that was written in the workspace since the claim. Write it or \`touch\` it there, or leave it out.`,
    );
  }
}
