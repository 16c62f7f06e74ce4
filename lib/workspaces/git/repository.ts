import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Fault } from "../../board/refusal";
import type { Repository } from "../../board/swarm";
import { list } from "../../board/words";
import { askGitNow } from "./git";

const OTHERWISE = 'or set "workspace: dir"';

/** Says nothing of whether the repository is usable, and starts no process. */
export function liesInRepository(dir: string): boolean {
  return existsSync(join(dir, ".git")) || (dirname(dir) !== dir && liesInRepository(dirname(dir)));
}

/** The repository around a directory as it is now, or why worktrees cannot be cut from it. */
export function findRepository(dir: string, base: string | null, env: NodeJS.ProcessEnv): Repository | Fault {
  const ask = (...args: string[]) => askGitNow(dir, args, env);
  const fault = (key: string, message: string) => ({ path: [key], message });
  if (!liesInRepository(dir)) {
    return fault("workspace", `${dir} is not in a git repository. Run "git init" and commit there, ${OTHERWISE}.`);
  }
  const { answer: place, error } = ask("rev-parse", "--show-toplevel", "--show-prefix");
  if (place === undefined) return fault("workspace", `Git cannot work in ${dir}. ${error}`);
  const [root = "", prefix = ""] = place.split("\n");

  const resolve = ["rev-parse", "--verify", "--quiet"];
  const commit = ask(...resolve, "--end-of-options", `${base ?? "HEAD"}^{commit}`).answer;
  if (!commit && base !== null)
    return fault("base", `The repository has no branch, tag or commit "${base}". Correct "base".`);
  if (!commit) return fault("workspace", `The repository at ${root} has no commit yet. Make one, ${OTHERWISE}.`);
  if (prefix && !ask(...resolve, `${commit}:${prefix}`).answer) {
    return fault(
      "workspace",
      `Nothing in ${dir} is committed, so a worktree would not have it. Commit it, ${OTHERWISE}.`,
    );
  }
  const ref = ask(...resolve, "--symbolic-full-name", "--end-of-options", base ?? "HEAD").answer ?? "";
  const identified = ["AUTHOR", "COMMITTER"].every(
    (who) => ask("-c", "user.useConfigOnly=true", "var", `GIT_${who}_IDENT`).answer,
  );
  return { root, prefix, commit, branch: /^refs\/heads\/(.*)/.exec(ref)?.[1] ?? null, anonymous: !identified };
}

/** `copied` are the paths that the cards get all the same. */
export function warnOfUncommitted({ root, prefix }: Repository, copied: string[], env: NodeJS.ProcessEnv): string[] {
  const { answer = "" } = askGitNow(root, ["status", "--porcelain", "--no-renames", "-z"], env);
  const isCopied = (file: string) => copied.some((path) => join(file, ".") === join(prefix, path, "."));
  const files = answer
    .split("\0")
    .flatMap((line) => line.slice(3) || [])
    .filter((file) => !isCopied(file));
  return files.length === 0 ? [] : [`The cards will not see the uncommitted changes in ${root}: ${list(files)}.`];
}
