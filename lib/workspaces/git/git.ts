import { execFile, spawnSync } from "node:child_process";
import { devNull } from "node:os";
import { dirname } from "node:path";
import type { Repository } from "../../board/swarm";
import { hasCode } from "../../system/files";

const MOST_OUTPUT = 256 * 1024 * 1024;
const NO_GIT = "Git is not installed, or not on PATH. Install it, or use another workspace.";

/** Muster's own commits are bookkeeping: nobody is there to sign them, and the card's check stands in for hooks. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "commit.cleanup=whitespace",
  "commit.gpgSign=false",
  "core.quotePath=false",
  "core.safecrlf=false",
  "diff.relative=false",
  "gc.auto=0",
  "maintenance.auto=false",
  "merge.autoStash=false",
  "merge.verifySignatures=false",
  "rerere.enabled=false",
  "submodule.recurse=false",
];

/** Set inside a hook or an alias. They would point every command at whatever repository started Muster. */
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|NAMESPACE)$/;

export function identityFor({ anonymous }: Pick<Repository, "anonymous">): Record<string, string> {
  return anonymous ? identityOf("Muster", "muster@localhost") : {};
}

export function identityOf(name: string, email: string): Record<string, string> {
  return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
}

export function environmentForGit(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const kept = Object.entries(env).filter(([name]) => !LOCATING.test(name));
  return {
    ...Object.fromEntries(kept),
    LC_ALL: "C",
    GIT_TERMINAL_PROMPT: "0",
    GIT_OPTIONAL_LOCKS: "0",
  } as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv;
}

interface Options {
  env?: Record<string, string>;
  /** Past this many bytes, the rest of the output is dropped. */
  most?: number;
  timeout?: number;
}

/** Git, in the top directory of one checkout or worktree. */
export class Git {
  constructor(
    readonly dir: string,
    readonly env: NodeJS.ProcessEnv,
    private readonly settings = SETTINGS,
  ) {}

  static of(repository: Pick<Repository, "root" | "anonymous">, env: NodeJS.ProcessEnv): Git {
    return new Git(repository.root, { ...environmentForGit(env), ...identityFor(repository) });
  }

  at(dir: string, ...settings: string[]): Git {
    return new Git(dir, this.env, [...SETTINGS, ...settings]);
  }

  /** For what the user asks to be done in their name. */
  withHooks(): Git {
    return new Git(this.dir, this.env, []);
  }

  /** Resolves with its output, less the final newline. Rejects with git's own words. */
  run(args: string[], { env, most, timeout }: Options = {}): Promise<string> {
    // The ceiling keeps a worktree that has lost its .git from being taken for part of a repository above it.
    const variables = { ...this.env, ...env, GIT_CEILING_DIRECTORIES: dirname(this.dir) };
    const argv = ["-C", this.dir, ...this.settings.flatMap((setting) => ["-c", setting]), ...args];
    return new Promise((resolve, reject) => {
      execFile("git", argv, { env: variables, maxBuffer: most ?? MOST_OUTPUT, timeout }, (error, stdout, stderr) => {
        if (!error || (most && hasCode(error, "ERR_CHILD_PROCESS_STDIO_MAXBUFFER"))) resolve(stdout.replace(/\n$/, ""));
        else
          reject(
            new Error(
              hasCode(error, "ENOENT")
                ? NO_GIT
                : `git ${args[0]} failed: ${(stderr || stdout || error.message).trim()}`,
            ),
          );
      }).stdin?.end();
    });
  }

  /** For a question that git answers with its exit code. */
  ask(args: string[]): Promise<string | undefined> {
    return this.run(args).catch(() => undefined);
  }

  /** For a command that is given -z. */
  async list(args: string[]): Promise<string[]> {
    return (await this.run(args)).split("\0").filter(Boolean);
  }

  tipOf(branch: string): Promise<string | undefined> {
    return this.ask(["rev-parse", "--verify", "--quiet", `refs/heads/${branch}^{commit}`]);
  }

  async contains(tip: string, commit: string): Promise<boolean> {
    return (await this.ask(["merge-base", "--is-ancestor", commit, tip])) !== undefined;
  }
}

/** Holds up the whole server, so it is only for quick questions that a transaction cannot go on without. */
export function askGitNow(dir: string, args: string[], env: NodeJS.ProcessEnv): { answer?: string; error: string } {
  const options = { env: environmentForGit(env), encoding: "utf8", timeout: 3000, maxBuffer: MOST_OUTPUT } as const;
  const { status, stdout, stderr, error } = spawnSync("git", ["-C", dir, ...args], options);
  if (error) return { error: hasCode(error, "ENOENT") ? NO_GIT : error.message };
  return { answer: status === 0 ? stdout.replace(/\n$/, "") : undefined, error: stderr.trim() };
}
