import { createHash } from "node:crypto";
import { createReadStream, existsSync, type Stats } from "node:fs";
import { lstat, readdir, rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../../board/refusal";
import type { Swarm } from "../../board/swarm";
import { hasCode } from "../../system/files";
import type { Home, RunFiles } from "../../system/home";
import { Git, type GitUser } from "../../workspaces/git/git";
import { whatIsUnsaved } from "../../workspaces/git/unsaved";
import { worktreeOf } from "../../workspaces/workspace";

/** Something on disk that retention has come to. */
export interface Remains {
  /** Why it must stay, if it must. */
  unsaved?: string;
  bytes: number;
  remove(): Promise<void>;
}

/** All of a run's files but those that it handed on, and the copies of those that its commit lacks. */
export async function logsOf(files: RunFiles): Promise<Remains | undefined> {
  const handedOn = [files.artifacts, files.sent, files.leftOut].map((dir) => basename(dir));
  const names = await readdir(files.dir).catch((error) => (hasCode(error, "ENOENT") ? [] : Promise.reject(error)));
  const logs = names.filter((name) => !handedOn.includes(name)).map((name) => join(files.dir, name));
  if (logs.length === 0) return undefined;
  const going = logs.length === names.length ? [files.dir] : logs;
  return { bytes: await sizeOf(going), remove: () => removeAll(going) };
}

/** A card's workspace, if Muster made it one. `artifacts` are the folders in which its files may have been saved. */
export async function workspaceLeftBy(
  cardId: string,
  swarm: Swarm,
  artifacts: string[],
  { home, ...user }: GitUser & { home: Home },
): Promise<Remains | undefined> {
  const path = home.scratch(cardId);
  if (!existsSync(path)) return undefined;
  const worktree = swarm.repository && worktreeOf(swarm, cardId, Git.of(swarm.repository, user), home);
  const unsaved = await (worktree ? whatIsUnsaved(worktree).catch(messageOf) : unsavedIn(path, artifacts));
  const remove = () => (worktree ? worktree.removeFiles() : removeAll([path]));
  return { unsaved, bytes: unsaved ? 0 : await sizeOf([path]), remove };
}

async function unsavedIn(dir: string, artifacts: string[]): Promise<string | undefined> {
  for await (const { name, stats } of filesIn(dir)) {
    const isCopy = async (folder: string) => {
      const copy = await lstat(join(folder, name)).catch(() => undefined);
      if (!stats.isFile() || !copy?.isFile() || copy.size !== stats.size) return false;
      return (await digestOf(join(dir, name))) === (await digestOf(join(folder, name)));
    };
    if (!(await Promise.all(artifacts.map(isCopy))).includes(true)) return `"${name}" is in no artifact.`;
  }
  return undefined;
}

/** Follows no link. */
async function* filesIn(root: string, name = ""): AsyncGenerator<{ name: string; stats: Stats }> {
  const stats = await lstat(join(root, name));
  if (!stats.isDirectory()) yield { name, stats };
  else for (const entry of await readdir(join(root, name))) yield* filesIn(root, join(name, entry));
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  return hash.digest("hex");
}

async function sizeOf(paths: string[]): Promise<number> {
  let bytes = 0;
  for (const path of paths) for await (const { stats } of filesIn(path)) bytes += stats.size;
  return bytes;
}

async function removeAll(paths: string[]): Promise<void> {
  for (const path of paths) await rm(path, { recursive: true, force: true });
}
