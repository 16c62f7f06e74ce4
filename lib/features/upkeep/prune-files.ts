import { createHash } from "node:crypto";
import { createReadStream, existsSync, type Stats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { messageOf } from "../../board/refusal";
import type { Swarm } from "../../board/swarm";
import { mapFewAtOnce } from "../../system/few-at-once";
import { hasCode } from "../../system/files";
import type { Home, RunFiles } from "../../system/home";
import { namesIn, removeTree, sizeOfTree } from "../../system/tree";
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

/** A card's workspace, if Muster made it one. Its files may have been saved as the artifacts of these runs. */
export async function workspaceLeftBy(
  cardId: string,
  swarm: Swarm,
  runIds: string[],
  { home, ...user }: GitUser & { home: Home },
): Promise<Remains | undefined> {
  const path = home.scratch(cardId);
  if (!existsSync(path)) return undefined;
  const worktree = swarm.repository && worktreeOf(swarm, cardId, Git.of(swarm.repository, user), home);
  const unsaved = await (worktree ? whatIsUnsaved(worktree).catch(messageOf) : unsavedIn(path, runIds, home));
  const remove = () => (worktree ? worktree.removeFiles() : removeAll([path]));
  return { unsaved, bytes: unsaved ? 0 : await sizeOf([path]), remove };
}

async function unsavedIn(dir: string, runIds: string[], home: Home): Promise<string | undefined> {
  for await (const { name, stats } of filesIn(dir)) {
    const isCopiedBy = async (runId: string) => {
      const file = join(home.run(runId).artifacts, name);
      const copy = await lstat(file).catch(() => undefined);
      if (!stats.isFile() || !copy?.isFile() || copy.size !== stats.size) return false;
      return (await digestOf(join(dir, name))) === (await digestOf(file));
    };
    if (!(await mapFewAtOnce(runIds, isCopiedBy)).includes(true)) return `"${name}" is in no artifact.`;
  }
  return undefined;
}

/** Follows no link. */
async function* filesIn(root: string, name = ""): AsyncGenerator<{ name: string; stats: Stats }> {
  const stats = await lstat(join(root, name));
  if (!stats.isDirectory()) yield { name, stats };
  else for (const entry of await namesIn(join(root, name), stats)) yield* filesIn(root, join(name, entry));
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash("sha256");
  await pipeline(createReadStream(file), hash);
  return hash.digest("hex");
}

async function sizeOf(paths: string[]): Promise<number> {
  let bytes = 0;
  for (const path of paths) bytes += await sizeOfTree(path);
  return bytes;
}

async function removeAll(paths: string[]): Promise<void> {
  for (const path of paths) await removeTree(path);
}
