import { existsSync, lstatSync } from "node:fs";
import { copyFile, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { newId } from "../../system/ids";
import { holdingBranch, holdingRepository, mergeCommit, removeWorktree } from "./branches";
import type { Git } from "./git";
import { exclusionsFor } from "./preparation";
import { updateSubmodules } from "./submodules";

/** One card's checkout, on a branch of its own. The branch outlasts it, and goes only once it is merged. */
export class Worktree {
  readonly git: Git;
  /** Lists what `copy` and `setup` left here, which is never committed. That it exists says that both succeeded. */
  private readonly exclusions: string;
  /** Exists until it is rolled back, and names the commit to go back to. */
  private readonly bookmark: string;

  constructor(
    readonly repository: Git,
    readonly path: string,
    readonly branch: string,
  ) {
    this.exclusions = `${path}.exclude`;
    this.bookmark = `${path}.lent`;
    this.git = repository.at(path, `core.excludesFile=${this.exclusions}`);
  }

  /** A link in its place leads to something that is not Muster's. */
  isReady(): boolean {
    const kindOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });
    const isOurs = kindOf(this.path)?.isDirectory() && kindOf(join(this.path, ".git"))?.isFile();
    return Boolean(isOurs) && existsSync(this.exclusions);
  }

  awaitsRollback(): boolean {
    return existsSync(this.bookmark);
  }

  /** Cuts it from `tip`, unless its branch has work already. `prepare` fills in what git does not hold. */
  async create(tip: string, prepare: () => Promise<void>): Promise<void> {
    const { repository, path, branch } = this;
    if (existsSync(this.exclusions) && existsSync(path)) throw this.ruined();
    await this.removeFiles();
    const own = await repository.tipOf(branch);
    const start = own && !(await repository.contains(tip, own)) ? own : tip;
    await mkdir(dirname(path), { recursive: true });
    // Muster's home may itself lie in a repository.
    await writeFile(join(dirname(path), ".gitignore"), "*\n");
    await holdingRepository(repository, () =>
      repository.run(["worktree", "add", "--no-checkout", "-B", branch, path, start]),
    );
    await this.git.run(["reset", "--hard"]);
    await prepare();
    await this.excludeUntracked();
  }

  /** From now on, the files that git does not hold are left out of every commit. */
  async excludeUntracked(): Promise<void> {
    await writeFile(this.exclusions, await exclusionsFor(this.repository.at(this.path)));
  }

  /**
   * Clears up after a run that died: its lock is stale, and what it changed for a check is rolled back. A person may have been here since, so what
   * is dropped is kept under a ref, which this returns.
   */
  async recover(): Promise<string | undefined> {
    const { git } = this;
    const index = await this.indexFile();
    await holdingBranch(this.repository, this.branch, () => rm(`${index}.lock`, { force: true }));
    const commit = await readFile(this.bookmark, "utf8").catch(() => "");
    if (!commit) return undefined;
    const found = await this.snapshot();
    const kept = (await git.differs(commit, found))
      ? await this.keep(await git.run(["commit-tree", "-p", "HEAD", "-m", "Found after an interruption", found]))
      : undefined;
    await this.goBackTo(commit);
    return kept;
  }

  head(): Promise<string> {
    return this.git.run(["rev-parse", "HEAD"]);
  }

  async isMerging(): Promise<boolean> {
    return (await this.git.resolve("MERGE_HEAD")) !== undefined;
  }

  /** Commits all that has changed, which concludes an open merge, and returns the new head. */
  commit(message: string): Promise<string> {
    const { git, branch } = this;
    return holdingBranch(this.repository, branch, async () => {
      if (!this.isReady()) throw this.ruined();
      // Its worker may have switched to a branch of its own making. The work is the card's all the same.
      if (!(await this.isOnBranch())) {
        const left = await git.tipOf(branch);
        if (left && !(await git.contains("HEAD", left))) await this.keep(left);
        await git.run(["update-ref", `refs/heads/${branch}`, "HEAD"]);
        await git.run(["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
      }
      await git.run(["add", "--all"]);
      if ((await git.differs("--cached")) || (await this.isMerging()))
        await git.run(["commit", "--no-verify", "-m", message]);
      return this.head();
    });
  }

  /** If a worker has itself committed a copied file, its commits since `base` become one that lacks them. */
  async leaveOut(copied: string[], base: string, message: string): Promise<void> {
    if (copied.length === 0) return;
    const { git } = this;
    const literally = (path: string) => `:(literal)${path}`;
    const log = ["log", "--format=", "--name-only", "--no-renames", "--diff-filter=A", "-z", `${base}..HEAD`, "--"];
    // In a copied folder, a file that the user does not have is the worker's own.
    const added = (await git.list([...log, ...copied.map(literally)]))
      .map((path) => path.trim())
      .filter((path) => existsSync(join(this.repository.dir, path)));
    if (added.length === 0) return;
    await git.run(["reset", "--soft", base]);
    await git.run(["reset", "--quiet", base, "--", ...added.map(literally)]);
    await git.run(["commit", "--no-verify", "--allow-empty", "-m", message]);
  }

  /** Returns the files in conflict. With any, the merge is left open for a worker to finish, or else undone. */
  merge(tip: string, message: string, { leaveOpen = false } = {}): Promise<string[]> {
    const { git } = this;
    return holdingBranch(this.repository, this.branch, async () => {
      if (await git.contains("HEAD", tip)) return [];
      const own = await this.markPlace();
      const conflicts = await mergeCommit(git, tip, message).catch((error) =>
        this.goBackTo(own).then(() => Promise.reject(error)),
      );
      if (conflicts.length > 0 && !leaveOpen) return this.goBackTo(own).then(() => conflicts);
      if (conflicts.length === 0 && (await this.head()) !== tip) {
        // With the parents this way round, the swarm's branch reads as one merge for each card.
        const merged = await git.run(["commit-tree", "-p", tip, "-p", own, "-m", message, "HEAD^{tree}"]);
        await git.run(["reset", "--soft", merged]);
      }
      await updateSubmodules(git);
      await rm(this.bookmark);
      return conflicts;
    });
  }

  /** The files in which a conflict has been committed as it was. */
  unresolvedSince(base: string): Promise<string[]> {
    return this.git.list(["diff", "--name-only", "-z", "-G^(<{7}|>{7}) ", base, "HEAD", "--"]);
  }

  /** For a check or a reviewer. Whatever it edits, commits or checks out is undone, so all work must be committed first. */
  async withRollback<Result>(use: () => Promise<Result>): Promise<Result> {
    const head = await this.markPlace();
    return use().finally(() => this.goBackTo(head));
  }

  /** Returns the ref under which the work so far is kept. */
  async startOver(tip: string): Promise<string> {
    const kept = await this.keep(await this.head());
    await this.goBackTo(tip);
    await updateSubmodules(this.git);
    return kept;
  }

  /** Drops whatever is not committed, and all that this commit lacks. */
  async moveTo(commit: string): Promise<void> {
    await holdingBranch(this.repository, this.branch, () => this.goBackTo(commit));
  }

  /** Returns the ref that keeps it. */
  async keep(commit: string): Promise<string> {
    const ref = `refs/${this.branch}/${commit}`;
    await this.git.run(["update-ref", ref, commit]);
    return ref;
  }

  /** Its files as they are now, as a tree. Nothing that a live worker can see is changed. */
  async snapshot(): Promise<string> {
    const env = { GIT_INDEX_FILE: `${this.path}.${newId()}.index` };
    try {
      await copyFile(await this.indexFile(), env.GIT_INDEX_FILE);
      // Exit code 1 says that it passed over something that git cannot hold, such as a repository with no commit.
      await this.git.ask(["add", "--all", "--ignore-errors"], { env, no: 1 });
      return await this.git.run(["write-tree"], { env });
    } finally {
      await rm(env.GIT_INDEX_FILE, { force: true });
    }
  }

  /** A sentence, unless its branch has all of its work, so that its files could be checked out again. */
  async whatIsUnsaved(): Promise<string | undefined> {
    const { git, branch } = this;
    if (!this.isReady()) return "It is not a whole worktree.";
    if (this.awaitsRollback() || (await this.isMerging())) return "A check or a merge was left unfinished in it.";
    if (!(await this.isOnBranch())) return `It is not on ${branch}.`;
    if (await git.run(["status", "--porcelain", "--untracked-files=all"]))
      return "It has changes that are not committed.";
    // A repository within keeps its commits to itself.
    const hasRepository = (await git.list(["ls-files", "--stage", "-z"])).some((entry) => entry.startsWith("160000"));
    return hasRepository ? "It has a submodule, whose commits may be nowhere else." : undefined;
  }

  /** For work that has been merged. */
  async remove(): Promise<void> {
    await this.removeFiles();
    await holdingRepository(this.repository, () =>
      this.repository.run(["update-ref", "-d", `refs/heads/${this.branch}`]),
    );
  }

  /** The list goes first, so that half a worktree is never taken for work. */
  async removeFiles(): Promise<void> {
    await rm(this.exclusions, { force: true });
    await rm(this.bookmark, { force: true });
    await removeWorktree(this.repository, this.path);
  }

  private async isOnBranch(): Promise<boolean> {
    return (await this.git.ask(["symbolic-ref", "--quiet", "HEAD"], { no: 1 })) === `refs/heads/${this.branch}`;
  }

  private async markPlace(): Promise<string> {
    const head = await this.head();
    await writeFile(this.bookmark, head);
    return head;
  }

  /** The branch is named first, so that no other is reset. The bookmark has `recover` finish this if it is cut short. */
  private async goBackTo(commit: string): Promise<void> {
    if (!this.isReady()) return;
    await writeFile(this.bookmark, commit);
    await this.git.run(["symbolic-ref", "HEAD", `refs/heads/${this.branch}`]);
    await this.git.run(["reset", "--hard", commit]);
    await this.git.run(["clean", "-ffd"]);
    await rm(this.bookmark, { force: true });
  }

  private ruined(): Error {
    return new Error(`${this.path} is no longer a git worktree. Take what you need from it, delete it, and retry.`);
  }

  private indexFile(): Promise<string> {
    return this.git.run(["rev-parse", "--path-format=absolute", "--git-path", "index"]);
  }
}
