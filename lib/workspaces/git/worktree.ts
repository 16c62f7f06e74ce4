import { existsSync, lstatSync } from "node:fs";
import { mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { SandboxTerms } from "../../board/sandbox";
import { whyNoSandbox } from "../../sandbox/confine";
import type { Home } from "../../system/home";
import {
  addWorktree,
  advanceBranch,
  advanceInPlace,
  holdingBranch,
  holdingRepository,
  mergeCommit,
  removeWorktree,
} from "./branches";
import { commitIn, fillCheckout, gitDirOf, WHOLE } from "./checkout";
import { makeCommit, newestShared } from "./commits";
import { markConflicts } from "./conflicts";
import type { Git } from "./git";
import { oddEntriesOf, revealHidden } from "./index-file";
import { Moves, markStart, openSeriesIn } from "./moves";
import { ignoreRulesFor, Preparation } from "./preparation";
import { PrivateRepository } from "./private-repository";
import { hasCommittedPrepared, type Staged, snapshotOf, stageWork } from "./staging";
import { updateSubmodules } from "./submodules";

/** The name of the ref that keeps the commit which a card last handed in. */
export const CANDIDATE = "candidate";

/** One card's checkout, on a branch of its own. The branch outlasts it, and goes only once it is merged. */
export class Worktree {
  readonly git: Git;
  readonly preparation: Preparation;
  /** The worktree has its own repository if its worker is confined. Otherwise it is linked to the user's. */
  private readonly own: PrivateRepository;
  /** A file that lists what `copy` and `setup` left here. It exists only if both succeeded. */
  private readonly exclusions: string;
  /** A file that names the commit to go back to. It exists until the worktree is rolled back. */
  private readonly bookmark: string;
  /** A file that exists while a conflict that Muster opened is uncommitted. It names the tree of the files as Muster left them. */
  private readonly conflict: string;

  constructor(
    readonly repository: Git,
    readonly path: string,
    readonly branch: string,
    private readonly home: Home,
  ) {
    this.exclusions = `${path}.exclude`;
    this.bookmark = `${path}.lent`;
    this.conflict = `${path}.conflict`;
    this.own = new PrivateRepository(path);
    this.git = this.own.gitIn(repository, home, WHOLE, `core.excludesFile=${this.exclusions}`);
    this.preparation = new Preparation(this.own.gitIn(repository, home, WHOLE));
  }

  /** A link in place of the worktree does not count, because it leads to something that is not Muster's. */
  isReady(): boolean {
    const kindOf = (path: string) => lstatSync(path, { throwIfNoEntry: false });
    const isOurs = kindOf(this.path)?.isDirectory() && kindOf(join(this.path, ".git"))?.isFile();
    return Boolean(isOurs) && existsSync(this.exclusions);
  }

  requireReady(): void {
    if (!this.isReady()) throw this.ruined();
  }

  awaitsRollback(): boolean {
    return existsSync(this.bookmark);
  }

  /**
   * Cuts it from `tip`, unless its branch has work already, and returns the commit that it is at. Call `seal` next. Git in one
   * that `isPrivate` lists no other card's branch.
   */
  async create(tip: string, sandbox: SandboxTerms | undefined, { isPrivate = false } = {}): Promise<string> {
    const { repository, path, branch } = this;
    if (existsSync(this.exclusions) && existsSync(path)) throw this.ruined();
    await this.discard();
    const own = await repository.tipOf(branch);
    const start = own && !(await repository.contains(tip, own)) ? own : tip;
    await mkdir(dirname(path), { recursive: true });
    // Muster's home may itself lie in a repository.
    await writeFile(join(dirname(path), ".gitignore"), "*\n");
    // An agent with file tools alone starts no process, and so works on a machine that has no sandbox.
    const isConfined = sandbox && !(await whyNoSandbox({ home: this.home, env: repository.env }));
    if (isConfined || (isPrivate && !sandbox))
      await this.own.create(repository, { commit: start, branch, sandbox }).then(() => this.share(start));
    else await addWorktree(repository, path, branch, start);
    await fillCheckout(this.git);
    return start;
  }

  /** Marks the worktree as ready. If it `isPrepared`, everything done to it since `start` is left out of every commit. */
  async seal(start: string, { isPrepared }: { isPrepared: boolean }): Promise<void> {
    await this.own.seal(this.repository);
    if (isPrepared) await this.resetTo(start, "--mixed");
    const untracked = isPrepared ? await this.preparation.record() : [];
    await markStart(this.git);
    await writeFile(this.exclusions, await ignoreRulesFor(untracked, this.repository));
  }

  /** Clears up after a run that died: its lock is stale, and a reviewer's edits are rolled back. Returns as `rollBack` does. */
  async recover(): Promise<string | undefined> {
    const lock = join(await gitDirOf(this.path), "index.lock");
    await holdingBranch(this.repository, this.branch, () => rm(lock, { force: true }));
    return this.rollBack();
  }

  head(): Promise<string> {
    return this.git.run(["rev-parse", "HEAD"]);
  }

  /** The newest commit that it shares with any of these. An open merge counts as made. */
  async baseOn(commits: string[]): Promise<string> {
    const merging = await this.mergeHead();
    // A branch that has been rebuilt comes in as the second parent of a commit that is made for the purpose.
    for (const merged of merging ? [merging, await this.git.resolve(`${merging}^2`)] : []) {
      const isBridged = merged === merging || commits.includes((await this.git.resolve(`${merging}^`)) ?? "");
      if (merged && isBridged && (await this.git.contains(commits[0] ?? merged, merged))) return merged;
    }
    return newestShared(this.git, "HEAD", commits);
  }

  async hasOpenConflict(): Promise<boolean> {
    return existsSync(this.conflict) && (await this.mergeHead()) !== undefined;
  }

  /** Whether its files are just as they were when their conflict was opened. */
  async isConflictUntouched(): Promise<boolean> {
    return (await this.hasOpenConflict()) && (await readFile(this.conflict, "utf8")) === (await this.snapshot());
  }

  /** Commits the work so far, unless its worker is away from its branch or in the middle of a merge or a rebase. Returns the branch's tip. */
  async checkpoint(message: string): Promise<string> {
    const { git, branch } = this;
    this.requireReady();
    const [tip, head, entries] = await Promise.all([git.tipOf(branch), git.resolve("HEAD"), oddEntriesOf(git)]);
    const isBusy = entries.some(({ stage }) => stage > 0) || (await openSeriesIn(this.path)) !== undefined;
    const isAway = async (own: string) =>
      !head || !(await git.contains(head, own)) || (await (await Moves.of(git)).toForeignCommits(head, [own]));
    if (tip && (isBusy || (head !== tip && (await isAway(tip))))) return this.share(tip);
    return (await this.commit(message, "HEAD")).head;
  }

  /** Commits all that has changed since `base`, which concludes an open merge. */
  commit(message: string, base: string): Promise<Staged & { head: string }> {
    const { git, branch } = this;
    return holdingBranch(this.repository, branch, async () => {
      this.requireReady();
      const [head = "", committed, ref] = (
        await git.run(["rev-parse", "HEAD", "HEAD^{tree}", "--symbolic-full-name", "HEAD"])
      ).split("\n");
      // Its worker may have switched to a branch of its own making. The work is the card's all the same.
      if (ref !== `refs/heads/${branch}`) {
        await git.run(["update-ref", `refs/heads/${branch}`, head]);
        await git.run(["symbolic-ref", "HEAD", `refs/heads/${branch}`]);
      }
      const staged = await stageWork(git, this.preparation, base);
      const isTainted = await hasCommittedPrepared(git, this.preparation, base);
      const isMerging = (await this.mergeHead()) !== undefined;
      if (staged.tree === committed && !isMerging && !isTainted) return { ...staged, head: await this.share(head) };
      await git.run(["commit", "--no-verify", "--allow-empty", "-m", message]);
      if (isTainted)
        await this.resetTo(await makeCommit(git, { tree: staged.tree, parents: [base], message }), "--soft");
      await rm(this.conflict, { force: true });
      return { ...staged, head: await this.share(await this.head()) };
    });
  }

  /**
   * Returns the files in conflict. If there are any, the merge is undone, unless `leaveOpen` keeps it open with each
   * file marked.
   */
  merge(tip: string, message: string, { leaveOpen = false } = {}): Promise<string[]> {
    const { git } = this;
    return holdingBranch(this.repository, this.branch, async () => {
      if (await git.contains("HEAD", tip)) return [];
      const own = await this.markPlace();
      const conflicts = await this.preparation
        .withoutEdits(() => mergeCommit(git, tip, message))
        .catch((error) => this.goBackTo(own).then(() => Promise.reject(error)));
      if (conflicts.length > 0 && !leaveOpen) return this.goBackTo(own).then(() => conflicts);
      if (!conflicts.includes(".gitmodules")) await updateSubmodules(git, own);
      if (conflicts.length > 0) {
        await markConflicts(git, await oddEntriesOf(git));
        await writeFile(this.conflict, await this.snapshot());
      }
      await this.share(await this.head());
      await rm(this.bookmark);
      return conflicts;
    });
  }

  /** Moves the branch forward while its worker is running. Returns false if the branch is no longer at `from`. */
  async advance(from: string, to: string): Promise<boolean> {
    const { repository, branch } = this;
    const moveOwn = async () => (await advanceInPlace(this.git, branch, from, to)) && Boolean(await this.share(to));
    const move = () =>
      this.own.origin() ? holdingBranch(repository, branch, moveOwn) : advanceBranch(repository, branch, from, to);
    const moved = await this.preparation.withoutEdits(move);
    if (moved) await updateSubmodules(this.git, from);
    return moved;
  }

  /** Until `rollBack`, whatever is edited, committed or checked out is not work. So all work must be committed first. */
  async markPlace(): Promise<string> {
    const head = await this.head();
    await writeFile(this.bookmark, head);
    return head;
  }

  /** A person may have been here too, so what is dropped is kept under a ref, which this returns. */
  async rollBack(): Promise<string | undefined> {
    const commit = await readFile(this.bookmark, "utf8").catch(() => "");
    if (!commit || !this.isReady()) return undefined;
    const isEdited = (await this.snapshot()) !== (await this.git.treeOf(commit));
    const kept = isEdited ? await this.keepFiles("Edits that were rolled back") : undefined;
    await this.goBackTo(commit, { withRepositories: true });
    return kept;
  }

  /** Resets the worktree to this commit. Uncommitted edits, and commits that it lacks, are dropped. */
  async moveTo(commit: string, { sparesIgnored = false } = {}): Promise<void> {
    await holdingBranch(this.repository, this.branch, () => this.goBackTo(commit, { sparesIgnored }));
    await updateSubmodules(this.git);
  }

  /** The same, but returns false, having changed nothing, if its branch is no longer at `from`. */
  async moveFrom(from: string | undefined, commit: string): Promise<boolean> {
    const moved = await holdingBranch(this.repository, this.branch, async () => {
      if ((await this.repository.tipOf(this.branch)) !== from) return false;
      await this.goBackTo(commit);
      return true;
    });
    if (moved) await updateSubmodules(this.git);
    return moved;
  }

  /** One of the refs that outlast the card's branch. */
  refFor(name: string): string {
    return `refs/${this.branch}/${name}`;
  }

  /** Returns the ref that keeps it. */
  async keep(commit: string, name = commit): Promise<string> {
    await this.own.fetch(this.repository, commit);
    await this.repository.run(["update-ref", this.refFor(name), commit]);
    return this.refFor(name);
  }

  /** Keeps its files as they are now, on top of whatever is checked out. Git knows the ref both here and in the user's repository. */
  async keepFiles(message: string): Promise<string> {
    const [tree, head] = [await this.snapshot(), await this.git.resolve("HEAD")];
    const commit = await makeCommit(this.git, { tree, parents: head ? [head] : [], message });
    const ref = await this.keep(commit);
    if (this.own.origin()) await this.git.run(["update-ref", ref, commit]);
    return ref;
  }

  /** Its files as a commit would have them now, as a tree. Nothing that a live worker can see is changed. */
  snapshot(base = `refs/heads/${this.branch}`): Promise<string> {
    return snapshotOf(this.git, this.preparation, base);
  }

  /** The same, for use in the user's repository. */
  async sharedSnapshot(base: string): Promise<string> {
    const tree = await this.snapshot(base);
    if (this.own.origin())
      await this.own.fetch(this.repository, await makeCommit(this.git, { tree, parents: [base], message: "Snapshot" }));
    return tree;
  }

  /** Removes the worktree and its branch. Use it for work that has been merged. */
  async remove(): Promise<void> {
    await this.discard();
    await holdingRepository(this.repository, () =>
      this.repository.run(["update-ref", "-d", `refs/heads/${this.branch}`]),
    );
  }

  /** Removes the files and keeps the work. A commit that a person made in the private repository is copied out first. */
  async removeFiles(): Promise<void> {
    if (this.own.origin() && this.isReady()) {
      const [head, tip] = [await this.head(), await this.repository.tipOf(this.branch)];
      await (tip && (await this.git.contains(head, tip)) ? this.share(head) : this.keep(head));
    }
    await this.discard();
  }

  /** The list of exclusions is removed first, so that a half-deleted worktree is never taken for work. */
  private async discard(): Promise<void> {
    for (const file of [this.exclusions, this.bookmark, this.conflict]) await rm(file, { force: true });
    await this.preparation.forget();
    await this.own.remove();
    await removeWorktree(this.repository, this.path);
  }

  private async mergeHead(): Promise<string | undefined> {
    return commitIn(join(await gitDirOf(this.path), "MERGE_HEAD"));
  }

  /** Moves the branch in the user's repository to this commit of the private one. Returns the commit. */
  private async share(commit: string): Promise<string> {
    if (!this.own.origin()) return commit;
    await this.own.fetch(this.repository, commit);
    await this.repository.run(["update-ref", `refs/heads/${this.branch}`, commit]);
    return commit;
  }

  /**
   * If this is cut short, the bookmark makes `recover` finish it. A worker's nested repository stays, because no ref
   * can keep it.
   */
  private async goBackTo(commit: string, { withRepositories = false, sparesIgnored = false } = {}): Promise<void> {
    if (!this.isReady()) return;
    await writeFile(this.bookmark, commit);
    // Git refuses to reset a file that it was told not to look at, if that has been edited.
    await revealHidden(this.git, await oddEntriesOf(this.git));
    const clean = () => this.git.run(["clean", withRepositories ? "-ffd" : "-fd"]);
    // What is ignored now is in no commit, and the other commit's rules may not ignore it.
    if (sparesIgnored) await clean();
    await this.resetTo(commit, "--hard");
    if (!sparesIgnored) await clean();
    await this.preparation.redoEdits();
    await markStart(this.git);
    await this.share(commit);
    await rm(this.bookmark, { force: true });
  }

  /** The branch is named first, so that no other is reset. */
  private async resetTo(commit: string, how: string): Promise<void> {
    await this.git.run(["symbolic-ref", "HEAD", `refs/heads/${this.branch}`]);
    await this.git.run(["reset", "--quiet", how, commit]);
  }

  private ruined(): Error {
    return new Error(`${this.path} is no longer a git worktree. Take what you need from it, delete it, and retry.`);
  }
}
