import { devNull } from "node:os";
import { dirname } from "node:path";
import type { Repository } from "../../board/swarm";
import { hasCode } from "../../system/files";
import { lock } from "../../system/locks";
import { capture } from "../../system/processes/capture";
import { MARKER } from "../../system/processes/process-table";

const MOST_OUTPUT = 256 * 1024 * 1024;
/** Time enough to commit a stopped run's work, or to finish moving a branch, and too little for a filter that hangs. */
export const GRACE_MS = 3000;
const NO_GIT = "Git is not installed, or not on PATH. Install it, or use another workspace.";

/** Muster's own commits are bookkeeping: nobody is there to sign them, and the card's check stands in for hooks. */
const SETTINGS = [
  `core.hooksPath=${devNull}`,
  "commit.cleanup=whitespace",
  "commit.gpgSign=false",
  // A card counts as done once its commit is made, and git would leave that unflushed.
  "core.fsync=loose-object,reference",
  "core.logAllRefUpdates=true",
  "core.quotePath=false",
  "core.safecrlf=false",
  "diff.relative=false",
  "gc.auto=0",
  "i18n.commitEncoding=UTF-8",
  "i18n.logOutputEncoding=UTF-8",
  "log.showSignature=false",
  "maintenance.auto=false",
  "merge.autoStash=false",
  "merge.verifySignatures=false",
  "rerere.enabled=false",
  "submodule.recurse=false",
];

const VARIABLES = { LC_ALL: "C", GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", GIT_REFLOG_ACTION: "muster" };

/** Git sets these inside a hook or an alias. They would point every command at whatever repository started Muster. */
const LOCATING = /^GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|OBJECT_DIRECTORY|NAMESPACE)$/;

export function identityFor({ anonymous }: Pick<Repository, "anonymous">): Record<string, string> {
  return anonymous ? identityOf("Muster", "muster@localhost") : {};
}

export function identityOf(name: string, email: string): Record<string, string> {
  return { GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email };
}

/** A path that git is to take as it is, and not as a pattern. */
export function literally(path: string): string {
  return `:(literal)${path}`;
}

export interface Command {
  argv: string[];
  env: NodeJS.ProcessEnv;
}

/** Confines a command, where git could be made to run what a confined worker wrote. */
type Guard = (command: Command) => Promise<Command>;

interface Options {
  env?: Record<string, string>;
  /** Past this many bytes, the rest of the output is dropped. */
  most?: number;
  timeout?: number;
  graceMs?: number;
  /** It is left to finish if the server exits meanwhile. */
  outlivesServer?: true;
  /** For output that is not text. */
  encoding?: "base64";
}

interface Answer {
  isNo: boolean;
  output: string;
  remarks: string;
}

/** Whoever git works for. Once `signal` has fired, each command has a few seconds, and is then ended with its children. */
export interface GitUser {
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  /** Git's processes carry the run's mark, so that those which a crash leaves behind are ended with the run's others. */
  run?: { id: string };
}

/** The only way to run git on a repository. Every failure throws, so that none is taken for an answer. */
export class Git {
  private constructor(
    readonly dir: string,
    readonly env: NodeJS.ProcessEnv,
    readonly signal?: AbortSignal,
    private readonly settings = SETTINGS,
    private readonly guard?: Guard,
  ) {}

  /** Git anywhere in a checkout. */
  static within(dir: string, { env, signal, run }: GitUser): Git {
    const kept = Object.fromEntries(Object.entries(env).filter(([name]) => !LOCATING.test(name)));
    const own = { ...VARIABLES, ...(run && { [MARKER]: run.id }) };
    return new Git(dir, { ...kept, ...own } as Partial<NodeJS.ProcessEnv> as NodeJS.ProcessEnv, signal);
  }

  static of(repository: Pick<Repository, "root" | "anonymous">, user: GitUser): Git {
    const { root } = repository;
    return Git.within(root, { ...user, env: { ...user.env, ...identityFor(repository) } }).at(root);
  }

  /**
   * Git in the top directory of a checkout. The ceiling stops git from using a parent repository if the checkout has
   * lost its .git.
   */
  at(dir: string, ...settings: string[]): Git {
    return new Git(
      dir,
      { ...this.env, GIT_CEILING_DIRECTORIES: dirname(dir) },
      this.signal,
      [...SETTINGS, ...settings],
      this.guard,
    );
  }

  /** The guard also applies to any checkout that is reached from this one. */
  guardedBy(guard: Guard): Git {
    return new Git(this.dir, this.env, this.signal, this.settings, guard);
  }

  /** Git with the user's own hooks and settings, for what the user asks to have done in their name. */
  withHooks(): Git {
    return new Git(this.dir, this.env, this.signal, []);
  }

  /** Resolves with its output, less the final newline. Rejects with git's own words. */
  async run(args: string[], options?: Options): Promise<string> {
    return (await this.ask(args, { ...options, no: null })) ?? "";
  }

  /** Returns nothing if git exits with the code `no`, which means no to this question. */
  async ask(args: string[], options: Options & { no: number | null }): Promise<string | undefined> {
    const { isNo, output } = await this.askWhy(args, options);
    return isNo ? undefined : output;
  }

  /** The same, for a command whose output explains its no, or whose remarks on standard error matter. */
  async askWhy(args: string[], options: Options & { no: number | null }): Promise<Answer> {
    const { no, most = MOST_OUTPUT, graceMs = GRACE_MS } = options;
    const plain = {
      argv: ["git", "-C", this.dir, ...this.settings.flatMap((setting) => ["-c", setting]), ...args],
      env: { ...this.env, ...options.env },
    };
    const {
      argv: [program = "", ...rest],
      env,
    } = (await this.guard?.(plain)) ?? plain;
    const end = await this.withGrace(graceMs, (signal) =>
      capture(program, rest, { ...options, env, most, signal }),
    ).catch((error) => Promise.reject(hasCode(error, "ENOENT") ? new Error(NO_GIT) : error));
    const said = { output: end.stdout.replace(/\n$/, ""), remarks: end.stderr };
    if (end.cut ? end.cut === "said too much" && options.most : end.code === 0) return { isNo: false, ...said };
    if (end.cut) throw new Error(`git ${args[0]} ${end.cut}, and was ended.`);
    if (end.code === no) return { isNo: true, ...said };
    throw new Error(`git ${args[0]} failed: ${(end.stderr || end.stdout).trim() || `it ended with ${end.code}.`}`);
  }

  /** For a command that is given -z. */
  async list(args: string[], options?: Options): Promise<string[]> {
    return (await this.run(args, options)).split("\0").filter(Boolean);
  }

  /** Gives the id of the object that has this name, if any has. */
  resolve(name: string): Promise<string | undefined> {
    return this.ask(["rev-parse", "--verify", "--quiet", "--end-of-options", name], { no: 1 });
  }

  tipOf(branch: string): Promise<string | undefined> {
    return this.resolve(`refs/heads/${branch}`);
  }

  treeOf(commit: string): Promise<string> {
    return this.run(["rev-parse", `${commit}^{tree}`]);
  }

  async contains(tip: string, commit: string): Promise<boolean> {
    return tip === commit || (await this.ask(["merge-base", "--is-ancestor", commit, tip], { no: 1 })) !== undefined;
  }

  /** A fetch that was cut short may have brought a commit without its files. */
  async hasAllOf(commit: string): Promise<boolean> {
    return (
      (await this.ask(["rev-list", "--objects", "--quiet", commit, "--not", "--all", "--"], { no: 128 })) !== undefined
    );
  }

  async differs(...args: string[]): Promise<boolean> {
    return (await this.ask(["diff", "--quiet", ...args, "--"], { no: 1 })) === undefined;
  }

  /** Does the work under a lock. The wait for the lock has the same grace as a command, because the holder's git may hang. */
  async inTurn<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const release = await this.withGrace(GRACE_MS, (signal) => lock(`${this.dir}\0${name}`, signal));
    return work().finally(release);
  }

  private withGrace<Result>(ms: number, work: (overdue: AbortSignal) => Promise<Result>): Promise<Result> {
    const overdue = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const countDown = () => {
      timer = setTimeout(() => overdue.abort(new Error("Git is busy with other work.")), ms);
    };
    if (this.signal?.aborted) countDown();
    this.signal?.addEventListener("abort", countDown);
    return work(overdue.signal).finally(() => {
      clearTimeout(timer);
      this.signal?.removeEventListener("abort", countDown);
    });
  }
}
