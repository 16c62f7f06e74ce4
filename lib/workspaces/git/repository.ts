import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { sum } from "../../board/lists";
import { PROJECT_FILE } from "../../board/project-trust";
import { type Fault, messageOf, Refusal } from "../../board/refusal";
import type { Repository } from "../../board/swarm";
import { list } from "../../board/words";
import type { Git } from "./git";

const OTHERWISE = 'or set "workspace: dir"';
export const STATUS_MS = 20_000;
const SIZING_MS = 5000;
const BLOCK_BYTES = 4096;
/** The first version of git that can merge without a checkout. */
export const OLDEST_GIT = { major: 2, minor: 38 };
export const GIT_NEEDED = `Worktrees need git ${OLDEST_GIT.major}.${OLDEST_GIT.minor} or newer`;
const NAME_TAKEN =
  'The repository has a branch named "muster", so git cannot make the swarm\'s, "muster/…". Rename it: git branch -m muster muster-work';

export async function whyGitIsTooOld(git: Git): Promise<string | undefined> {
  const [version, major, minor] = /(\d+)\.(\d+)/.exec(await git.run(["--version"])) ?? [];
  const isOld = (Number(major) - OLDEST_GIT.major || Number(minor) - OLDEST_GIT.minor) < 0;
  return isOld ? `${GIT_NEEDED}, and this is ${version}. Upgrade it.` : undefined;
}

/** Says nothing of whether the repository is usable, and starts no process. */
export function liesInRepository(dir: string): boolean {
  return existsSync(join(dir, ".git")) || (dirname(dir) !== dir && liesInRepository(dirname(dir)));
}

/** The repository around git's directory as it is now, or why worktrees cannot be cut from it. A refusal is no reason to work without them. */
export async function findRepository(git: Git, base: string | null): Promise<Repository | Fault | Refusal> {
  const { dir } = git;
  const fault = (message: string) => ({ path: ["workspace"], message: `${message}, ${OTHERWISE}.` });
  if (!liesInRepository(dir)) return fault(`${dir} is not in a git repository. Run "git init" and commit there`);
  const [place] = await Promise.allSettled([git.run(["rev-parse", "--show-toplevel", "--show-prefix"])]);
  if (place.status === "rejected")
    return { path: ["workspace"], message: `Git cannot work in ${dir}. ${messageOf(place.reason)}` };
  const [root = "", prefix = ""] = place.value.split("\n");
  const commit = await git.resolve(`${base ?? "HEAD"}^{commit}`);
  if (!commit && base !== null)
    return { path: ["base"], message: `The repository has no branch, tag or commit "${base}". Correct "base".` };
  if (!commit) return fault(`The repository at ${root} has no commit yet. Make one`);
  if (prefix && !(await git.resolve(`${commit}:${prefix}`)))
    return fault(`Nothing in ${dir} is committed, so a worktree would not have it. Commit it`);
  const obstacle = (await whyGitIsTooOld(git)) ?? ((await git.tipOf("muster")) && NAME_TAKEN);
  if (obstacle) return new Refusal("wrong_state", obstacle);
  const ref = await git.run(["rev-parse", "--verify", "--symbolic-full-name", "--end-of-options", base ?? "HEAD"]);
  const configured = git.at(root, "user.useConfigOnly=true");
  const identities = ["AUTHOR", "COMMITTER"].map((who) => configured.ask(["var", `GIT_${who}_IDENT`], { no: 128 }));
  const anonymous = (await Promise.all(identities)).includes(undefined);
  const branch = /^refs\/heads\/(.*)/.exec(ref)?.[1] ?? null;
  return { root, prefix, commit, branch, anonymous, checkoutBytes: await sizeOfCheckout(git, commit) };
}

/** A partial clone would fetch each file to learn its size, so there it may stay unknown. */
async function sizeOfCheckout(git: Git, commit: string): Promise<number | undefined> {
  const args = ["ls-tree", "-r", "--full-tree", "--format=%(objectsize)", "-z", commit];
  const sizes = await git.list(args, { timeout: SIZING_MS, env: { GIT_NO_LAZY_FETCH: "1" } }).catch(() => undefined);
  return sizes && sum(sizes, (size) => BLOCK_BYTES * Math.ceil((Number(size) || 0) / BLOCK_BYTES));
}

/**
 * `copied` are the paths that the cards get all the same, and the project file applies whether or not it is committed. If
 * git cannot tell, the warning says that.
 */
export async function warnOfUncommitted(git: Git, { root, prefix }: Repository, copied: string[]): Promise<string[]> {
  const isCopied = (file: string) => copied.some((path) => join(file, ".") === join(prefix, path, "."));
  try {
    const lines = await git.at(root).list(["status", "--porcelain", "--no-renames", "-z"], { timeout: STATUS_MS });
    const files = lines.map((line) => line.slice(3)).filter((file) => file !== PROJECT_FILE && !isCopied(file));
    return files.length === 0 ? [] : [`The cards will not see the uncommitted changes in ${root}: ${list(files)}.`];
  } catch (error) {
    return [`The cards will not see any uncommitted changes in ${root}, which are unknown because ${messageOf(error)}`];
  }
}
