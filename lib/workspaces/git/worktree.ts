import { existsSync, lstatSync } from "node:fs";
import { copyFile, mkdir, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { newId } from "../../system/ids";
import { holdingBranch, holdingRepository, mergeCommit } from "./branches";
import type { Git } from "./git";
import { exclusionsFor } from "./preparation";

/** One card's checkout, on a branch of its own. The branch outlasts it, and goes only once it is merged. */
export class Worktree {
  readonly git: Git;
  /** Lists what `copy` and `setup` left here, which is never committed. That it exists says that both succeeded. */
  private readonly exclusions: string;

  constructor(
    readonly repository: Git,
    readonly path: string,
    readonly branch: string,
  ) {
    this.exclusions = `${path}.exclude`;
    this.git = repository.at(path, `core.excludesFile=${this.exclusions}`);
  }

  /** A link in its place leads to something that is not Muster's. */
  isReady(): boolean {
    const isOurs = lstatSync(this.path, { throwIfNoEntry: false })?.isDirectory() ?? false;
    return isOurs && existsSync(this.exclusions) && existsSync(join(this.path, ".git"));
  }

  /** Cuts it from `tip`, unless its branch has work already. `prepare` fills in what git does not hold. */
  async create(tip: string, prepare: () => Promise<void>): Promise<void> {
    const { repository, path, branch } = this;
    if (existsSync(this.exclusions) && existsSync(path)) throw this.ruined();
    await this.removeFiles();
    const own = await repository.tipOf(branch);
    const start = own && !(await repository.contains(tip, own)) ? own : tip;
    await mkdir(dirname(path), { recursive: true });
    await holdingRepository(repository, () =>
      repository.run(["worktree", "add", "--no-checkout", "-B", branch, path, start]),
    );
    await this.git.run(["reset", "--hard"]);
    await prepare();
    await writeFile(this.exclusions, await exclusionsFor(repository.at(path)));
  }

  /** Nothing of an earlier run is alive, so a lock that it left is stale. */
  async unlock(): Promise<void> {
    const index = await this.indexFile();
    await holdingBranch(this.repository, this.branch, () => rm(`${index}.lock`, { force: true }));
  }

  head(): Promise<string> {
    return this.git.run(["rev-parse", "HEAD"]);
  }

  async isMerging(): Promise<boolean> {
    return (await this.git.ask(["rev-parse", "--verify", "--quiet", "MERGE_HEAD"])) !== undefined;
  }

  /** Commits all that has changed, which concludes an open merge, and returns the new head. */
  commit(message: string): Promise<string> {
    const { git, branch } = this;
    return holdingBranch(this.repository, branch, async () => {
      if (!this.isReady()) throw this.ruined();
      // Its worker may have switched to a branch of its own making. The work is the card's all the same.
      if ((await git.ask(["symbolic-ref", "HEAD"])) !== `refs/heads/${branch}`) {
        await git.run(["update-ref", `refs/heads/${branch}`, "HEAD"]);
        await git.run(["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
      }
      await git.run(["add", "--all"]);
      const unchanged = (await git.ask(["diff", "--cached", "--quiet"])) !== undefined;
      if (!unchanged || (await this.isMerging())) await git.run(["commit", "--no-verify", "-m", message]);
      return this.head();
    });
  }

  /** If a worker has itself committed one of these, its commits since `base` become one that lacks them. */
  async leaveOut(paths: string[], base: string, message: string): Promise<void> {
    const { git } = this;
    const specs = paths.map((path) => `:(literal)${path}`);
    const added =
      paths.length > 0
        ? await git.list(["log", "--format=", "--name-only", "--diff-filter=A", "-z", `${base}..HEAD`, "--", ...specs])
        : [];
    if (added.length === 0) return;
    await git.run(["reset", "--soft", base]);
    await git.run(["reset", "--quiet", base, "--", ...added.map((path) => `:(literal)${path.trim()}`)]);
    await git.run(["commit", "--no-verify", "--allow-empty", "-m", message]);
  }

  /** Returns the files in conflict. With any, the merge is left open, for a worker to finish or `tidy` to undo. */
  async merge(tip: string, message: string): Promise<string[]> {
    const { git } = this;
    const own = await this.head();
    const conflicts = await mergeCommit(git, tip, message);
    if (conflicts.length > 0 || [own, tip].includes(await this.head())) return conflicts;
    // With the parents this way round, the swarm's branch reads as one merge for each card.
    await git.run([
      "reset",
      "--soft",
      await git.run(["commit-tree", "-p", tip, "-p", own, "-m", message, "HEAD^{tree}"]),
    ]);
    return [];
  }

  /** The files in which a conflict has been committed as it was. */
  unresolvedSince(base: string): Promise<string[]> {
    return this.git.list(["diff", "--name-only", "-z", "-G^(<{7}|>{7}) ", base, "HEAD"]);
  }

  /** Drops whatever came since the last commit. Only for what a check, a review or a merge left: never for work. */
  async tidy(): Promise<void> {
    await this.git.run(["reset", "--hard"]);
    await this.git.run(["clean", "-fd"]);
  }

  /** Returns the ref under which the work so far is kept. */
  async startOver(tip: string): Promise<string> {
    const kept = `refs/${this.branch}/${await this.head()}`;
    await this.git.run(["update-ref", kept, "HEAD"]);
    await this.git.run(["reset", "--hard", tip]);
    return kept;
  }

  /** Its files as they are now, as a tree. Nothing that a live worker can see is changed. */
  async snapshot(): Promise<string> {
    const env = { GIT_INDEX_FILE: `${this.path}.${newId()}.index` };
    try {
      await copyFile(await this.indexFile(), env.GIT_INDEX_FILE);
      await this.git.run(["add", "--all"], { env });
      return await this.git.run(["write-tree"], { env });
    } finally {
      await rm(env.GIT_INDEX_FILE, { force: true });
    }
  }

  /** For work that has been merged. */
  async remove(): Promise<void> {
    await this.removeFiles();
    await holdingRepository(this.repository, () =>
      this.repository.run(["update-ref", "-d", `refs/heads/${this.branch}`]),
    );
  }

  /** The list goes first, so that half a worktree is never taken for work. `rm` follows no link, as git might. */
  private async removeFiles(): Promise<void> {
    const { repository, path } = this;
    await rm(this.exclusions, { force: true });
    await rm(path, { recursive: true, force: true });
    await holdingRepository(repository, () => repository.ask(["worktree", "remove", "--force", "--force", path]));
  }

  private ruined(): Error {
    return new Error(`${this.path} is no longer a git worktree. Take what you need from it, delete it, and retry.`);
  }

  private indexFile(): Promise<string> {
    return this.git.run(["rev-parse", "--path-format=absolute", "--git-path", "index"]);
  }
}
