import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { eventually, living } from "./server";
import { tempDir } from "./temp";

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

/**
 * A git program that stalls until it is released, deaf to SIGTERM and with a child of its own, and then passes its input
 * on. `env` gives git the setting that runs it, on whichever machine has these variables.
 */
export function stallingProgram(setting) {
  const dir = tempDir();
  const [program, pids, released] = ["stall", "pids", "released"].map((name) => join(dir, name));
  const stall = `(while [ -e ${program} -a ! -e ${released} ]; do sleep 0.05; done) & echo $PPID $$ $! >> ${pids}; wait`;
  writeFileSync(program, `#!/bin/sh\ntrap '' TERM\n${stall}\ncat\n`, { mode: 0o755 });
  writeFileSync(pids, "");
  const started = () => (readFileSync(pids, "utf8").match(/\d+/g) ?? []).map(Number);
  const release = () => writeFileSync(released, "");
  onTestFinished(release);
  return {
    program,
    env: { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: setting, GIT_CONFIG_VALUE_0: program },
    reached: () => eventually(() => started().length).toBeGreaterThan(0),
    /** Of git, the program and its child. */
    survivors: () => living(started()),
    release,
  };
}

/** A PATH whose git fails at one of its commands while the shell's `condition` holds. */
export function pathWhereGitFails(command, condition = "true") {
  const dir = tempDir();
  const fail = `case " $* " in *" ${command} "*) ${condition} && echo "fatal: out of order" >&2 && exit 128;; esac`;
  writeFileSync(join(dir, "git"), `#!/bin/sh\n${fail}\nPATH='${process.env.PATH}' exec git "$@"\n`, { mode: 0o755 });
  return `${dir}:${process.env.PATH}`;
}
