import { type Git, literally } from "../git/git";

/** Returns the paths that git tracks, of those given relative to a workspace. If git cannot say, it returns none. */
export type Tracking = (paths: string[]) => Promise<string[]>;

/** For a worktree. Its worker can rewrite its config, so git is asked in the repository that it was cut from. */
export function trackedOnBranch(repository: Git, branch: string, prefix: string, paths: string[]): Promise<string[]> {
  const folder = `refs/heads/${branch}:${prefix}`;
  return ask(repository, ["ls-tree", "--full-tree", "--name-only", "-z", folder], paths);
}

/** For a directory of the user's. */
export function trackedIn(git: Git, paths: string[]): Promise<string[]> {
  return ask(git, ["ls-files", "-z"], paths);
}

/** A worker may have made the directory a repository, so the settings that make git run a program while reading are turned off. */
function ask(git: Git, command: string[], paths: string[]): Promise<string[]> {
  const args = ["-c", "core.fsmonitor=false", ...command, "--", ...paths.map(literally)];
  return git.list(args, { env: { GIT_ALLOW_PROTOCOL: "none" } }).catch(() => []);
}
