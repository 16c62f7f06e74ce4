import { existsSync } from "node:fs";
import { open, readFile, symlink } from "node:fs/promises";
import { join, resolve } from "node:path";
import { messageOf } from "../../board/refusal";
import { openPlainFile, readPlainFile } from "../../system/files";
import type { Git } from "./git";

/** A check has to see the whole commit, and a worker may have to change any of it. */
export const WHOLE = "core.sparseCheckout=false";

/** Where a linked checkout's own index and HEAD are. */
export async function gitDirOf(checkout: string): Promise<string> {
  const link = await readFile(join(checkout, ".git"), "utf8");
  return resolve(checkout, link.replace(/^gitdir: |\n$/g, ""));
}

/** Writes the files of a new checkout. */
export async function fillCheckout(git: Git): Promise<void> {
  await git.run(["reset", "--quiet", "--hard"]).catch((cause) => {
    const [, filter] = /smudge filter '?(\S+?)'? failed/.exec(messageOf(cause)) ?? [];
    if (!filter) throw cause;
    const remedy = `Unlock the repository, and see that the filter works after \`git worktree add\`. If it cannot, set "workspace: dir".`;
    throw new Error(`The repository's filter "${filter}" fails in a new worktree. ${remedy}`, { cause });
  });
}

/** Filters such as git-crypt look for their key under their own name in the git directory, and each checkout has its own. */
export async function shareFilterKeys(repository: Git, common: string, own: string): Promise<void> {
  const settings = (await repository.ask(["config", "--name-only", "--get-regexp", "^filter\\."], { no: 1 })) ?? "";
  for (const [, name = ""] of settings.matchAll(/^filter\.(git-crypt|[\w-]+)/gm)) {
    // Git LFS finds the objects of a repository that is borrowed from, and needs a folder that it can write.
    if (name !== "lfs" && existsSync(join(common, name)) && !existsSync(join(own, name)))
      await symlink(join(common, name), join(own, name));
  }
}

/** The commit that one of git's own files names. A worker may have put something else there, which must not be repeated. */
export async function commitIn(file: string): Promise<string | undefined> {
  return /^[0-9a-f]{40,64}$/m.exec(await readPlainFile(file))?.[0];
}

/** The copy keeps the index's time, by which git knows which files may have changed in the second that it was written. */
export async function copyIndex(gitDir: string, to: string): Promise<void> {
  const [source, copy] = [await openPlainFile(join(gitDir, "index")), await open(to, "wx")];
  try {
    const { mtime } = await source.stat();
    await copy.writeFile(await source.readFile());
    await copy.utimes(mtime, mtime);
  } finally {
    await Promise.all([source.close(), copy.close()]);
  }
}
