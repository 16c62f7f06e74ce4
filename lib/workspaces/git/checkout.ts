import { existsSync } from "node:fs";
import { readFile, symlink } from "node:fs/promises";
import { join, resolve } from "node:path";
import { messageOf } from "../../board/refusal";
import type { Git } from "./git";

/** A check has to see the whole commit, and a worker may have to change any of it. */
export const WHOLE = "core.sparseCheckout=false";

/** Where a linked checkout's own index and HEAD are. */
export async function gitDirOf(checkout: string): Promise<string> {
  const link = await readFile(join(checkout, ".git"), "utf8");
  return resolve(checkout, link.replace(/^gitdir: |\n$/g, ""));
}

/** Writes the files of a new linked checkout. */
export async function fillCheckout(git: Git): Promise<void> {
  await shareFilterKeys(git);
  await git.run(["reset", "--quiet", "--hard"]).catch((cause) => {
    const [, filter] = /smudge filter '?(\S+?)'? failed/.exec(messageOf(cause)) ?? [];
    if (!filter) throw cause;
    const remedy = `Unlock the repository, and see that the filter works after \`git worktree add\`. If it cannot, set "workspace: dir".`;
    throw new Error(`The repository's filter "${filter}" fails in a new worktree. ${remedy}`, { cause });
  });
}

/** Filters such as git-crypt look for their key under their own name in the git directory, and each checkout has its own. */
async function shareFilterKeys(git: Git): Promise<void> {
  const settings = await git.ask(["config", "--name-only", "--get-regexp", "^filter\\."], { no: 1 });
  if (!settings) return;
  const own = await gitDirOf(git.dir);
  const common = resolve(own, (await readFile(join(own, "commondir"), "utf8")).trim());
  for (const [, name = ""] of settings.matchAll(/^filter\.(git-crypt|[\w-]+)/gm)) {
    if (existsSync(join(common, name)) && !existsSync(join(own, name)))
      await symlink(join(common, name), join(own, name));
  }
}
