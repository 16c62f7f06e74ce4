import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** A real git repository with one commit, in a path with a space, and with no identity configured. */
export function repositoryIn(parent, files = { "shared.txt": "one\ntwo\nthree\n" }) {
  const dir = join(parent, "my project");
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  const env = { PATH: process.env.PATH, HOME: parent };
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: dir, env, encoding: "utf8", stdio: "pipe" }).trim();
  const write = (name, text, mode) => {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), text, { mode });
  };
  const commit = (changes, message = "Change") => {
    for (const [name, text] of Object.entries(changes)) write(name, text);
    git("add", "--all");
    git("commit", "--allow-empty", "--no-verify", "-m", message);
  };
  mkdirSync(dir);
  git("init", "--initial-branch", "main");
  commit(files, "Begin");
  return {
    dir,
    git,
    write,
    commit,
    branches: () => git("branch", "--format=%(refname:short)").split("\n"),
    worktrees: () => git("worktree", "list").split("\n").length,
    filesOn: (branch) => git("ls-tree", "-r", "--name-only", branch).split("\n"),
  };
}
