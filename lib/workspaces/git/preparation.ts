import { existsSync } from "node:fs";
import { cp, readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Git } from "./git";

/** A file that the worktree has already is tracked, and stays as it was committed. */
export async function copyInto(workspace: string, from: string, paths: string[]): Promise<void> {
  for (const path of paths) {
    const source = join(from, path);
    if (!existsSync(source)) throw new Error(`There is no ${source} to copy. Create it, or take it out of "copy".`);
    await cp(source, join(workspace, path), { recursive: true, force: false, dereference: true });
  }
}

/** Ignore rules for all that is untracked now. They take the place of the user's own file, so they include it. */
export async function exclusionsFor(git: Git): Promise<string> {
  const usersFile = (await git.ask(["config", "--path", "core.excludesFile"], { no: 1 })) ?? defaultIgnoreFile(git.env);
  const usersRules = await readFile(usersFile, "utf8").catch(() => "");
  const files = await git.list(["ls-files", "--others", "--exclude-standard", "-z"]);
  return [usersRules, ...files.map((file) => `/${file.replace(/[\\*?[ ]/g, "\\$&").replaceAll("\n", "?")}`), ""].join(
    "\n",
  );
}

function defaultIgnoreFile({ XDG_CONFIG_HOME, HOME = "" }: NodeJS.ProcessEnv): string {
  return join(XDG_CONFIG_HOME || join(HOME, ".config"), "git", "ignore");
}
