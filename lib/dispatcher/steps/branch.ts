import { posix } from "node:path";
import { blankCandidate, type Candidate, startOf } from "../../board/candidate";
import { sandboxOf } from "../../board/sandbox";
import type { Repository, Swarm } from "../../board/swarm";
import { historyOf } from "../../operations/drop/swarm-history";
import { subjectOf } from "../../store/commit-message";
import { sha256 } from "../../system/ids";
import { makeCommit } from "../../workspaces/git/commits";
import { makePrivate } from "../../workspaces/git/conversion";
import { type Copy, listCopiesOf, placeCopies } from "../../workspaces/git/copies";
import { Git } from "../../workspaces/git/git";
import { mergeOrTake, without } from "../../workspaces/git/history";
import type { Worktree } from "../../workspaces/git/worktree";
import { worktreeOf } from "../../workspaces/workspace";
import { Target } from "../merge-queue/target";
import { EarlyExit, type RunContext, runScript } from "./run-context";

/** A card's worktree and branch, from being cut to being cleared away. */
export class CardBranch {
  readonly tree: Worktree;
  readonly target: Target;
  readonly subject: string;
  /** The message of a commit that is not a handoff. */
  readonly unfinished: string;
  private copies?: Promise<Copy[]>;

  constructor(
    private readonly context: RunContext,
    private readonly swarm: Swarm,
    readonly repository: Repository,
  ) {
    const { card, home, env, job } = context;
    const git = Git.of(repository, { env, signal: job.signal, run: job.run });
    this.tree = worktreeOf(swarm, card.id, git, home);
    this.target = new Target(context, repository, git);
    this.subject = subjectOf(card);
    this.unfinished = `${this.subject} (unfinished)`;
  }

  isMerged(): Promise<boolean> {
    return this.target.hasWorkOf(this.context.card.id);
  }

  /** What is on record of its work. */
  get candidate(): Candidate {
    const { card, store } = this.context;
    return store.commits.ofCard(card.id) ?? blankCandidate(card.id, this.repository.commit);
  }

  async record(changes: Partial<Candidate>): Promise<void> {
    const origin = changes.base && { origin: await this.originFor(changes.base) };
    await this.context.record((tx) => tx.write.commits.save({ ...this.candidate, ...changes, ...origin }));
  }

  /**
   * Returns true if it has just been cut from its target. Work that was handed off is on record, so it outlasts the
   * deletion of both its worktree and its branch.
   */
  async open(): Promise<boolean> {
    const { tree, context, swarm } = this;
    const sandbox = sandboxOf(context.job.run.profile);
    if (tree.isReady()) {
      if (sandbox) await makePrivate(tree, sandbox, context.home);
      if (swarm.copy.length > 0 && !tree.preparation.isRecorded())
        await tree.preparation.recordCopies((await this.listCopies()).map(({ name }) => name));
      this.mentionRollback(await tree.recover());
      const isOutdated = (this.candidate.recipe ?? this.recipe) !== this.recipe;
      if (isOutdated && context.card.step === "work" && !(await tree.hasOpenConflict()))
        await this.prepare(await tree.checkpoint(this.unfinished));
      return false;
    }
    const isForWork = context.card.step === "work" && context.card.conflict !== "sent_back";
    const tip = isForWork ? await this.target.refresh(this.subject) : this.candidate.head;
    const start = await tree.create(tip, sandbox, { isPrivate: context.card.role === "candidate" });
    const isFresh = isForWork && start === tip;
    if (isFresh) await this.record({ base: tip, head: tip, landed: null, unchecked: false, recipe: this.recipe });
    await this.prepare(start);
    return isFresh;
  }

  listCopies(): Promise<Copy[]> {
    this.copies ??= listCopiesOf(this.tree.repository, this.repository.prefix, this.swarm);
    return this.copies;
  }

  /** A run on another machine works in a copy of the worktree. It is the copy that gets the setup. */
  async send({ forWork }: { forWork: boolean }): Promise<void> {
    const remote = this.context.live.remote?.tree;
    await remote?.send({
      forWork,
      message: this.unfinished,
      copies: await this.listCopies(),
      setUp: () => this.setUp(),
    });
  }

  /** The commit that its work stands on. */
  async findBase(): Promise<string> {
    return this.tree.baseOn([await this.target.tip(), this.candidate.base]);
  }

  /** Merges its target's tip into its worktree, and gives the files in conflict. */
  async takeIn(tip: string, { leaveOpen }: { leaveOpen: boolean }): Promise<string[]> {
    const { repository } = this.tree;
    const { base } = this.candidate;
    // After a drop, a plain merge would keep the dropped work, and it would become this card's.
    const bridge = { tree: `${tip}^{tree}`, parents: [base, tip], message: "The branch, as it has been rebuilt" };
    const isPlain = (await repository.contains(tip, base)) || (await this.tree.git.contains("HEAD", tip));
    return this.tree.merge(isPlain ? tip : await makeCommit(repository, bridge), `Bring ${this.subject} up to date`, {
      leaveOpen,
    });
  }

  /** A person's edits are committed first, so that they outlast the rollback of the reviewer's. */
  async lendToReviewer<Result>(review: () => Promise<Result>): Promise<Result> {
    const { tree } = this;
    await tree.checkpoint(`${this.subject} (edited)`);
    await this.send({ forWork: false });
    await tree.markPlace();
    return review().finally(async () => this.mentionRollback(await tree.rollBack()));
  }

  /** Relative to the swarm's directory. */
  async changedFiles(): Promise<string[]> {
    const { candidate } = this;
    const changed = await this.tree.repository.list([
      "diff-tree",
      "-r",
      "--name-only",
      "-z",
      startOf(candidate),
      candidate.head,
    ]);
    return changed.map((file) => this.fromWorkspace(file));
  }

  fromWorkspace(path: string): string {
    return posix.relative(`/${this.repository.prefix}`, `/${path}`);
  }

  /** The card is merged, so a worktree that cannot be removed is only worth a mention. */
  async close(): Promise<void> {
    const mention = (what: string) => (error: Error) =>
      this.context.job.notice(`Its ${what} could not be removed: ${error.message}`);
    await this.keepWork()
      .then(() => this.tree.remove())
      .catch(mention("worktree"));
    // A planner, or a card that only answers a question, would leave a branch with nothing on it.
    if (this.swarm.loose && this.context.card.parentId === null)
      await this.target.removeIfEmpty().catch(mention("branch"));
  }

  /** Its worker's own commits stay reachable, and so does whatever was written after it handed in. */
  private async keepWork(): Promise<void> {
    const { tree, candidate } = this;
    if (!tree.isReady()) return;
    const { git } = tree;
    const [head, handedIn, own] = (
      await git.run(["rev-parse", "HEAD", `${candidate.head}^{tree}`, "HEAD^{tree}"])
    ).split("\n");
    if (head && head !== candidate.head) await tree.keep(head, "work");
    const isTouched = own !== handedIn || (await git.run(["status", "--porcelain", "--untracked-files=normal"]));
    if (!isTouched || (await tree.snapshot()) === handedIn) return;
    const late = `Its worktree was edited after it handed in. Those edits were not merged, and are kept in ${await tree.keepFiles("Late edits")}.`;
    this.context.job.notice(late);
    await this.record({ leftOut: [candidate.leftOut, late].filter(Boolean).join(" ") });
  }

  private async originFor(base: string): Promise<string | null> {
    const { card, store } = this.context;
    const { repository } = this.tree;
    const { brings } = this.candidate;
    const history =
      card.rounds > 0 && store.commits.wasMerged(card.id)
        ? await historyOf(base, { swarm: this.swarm, repository: this.repository, git: repository, store })
        : [];
    const own = history.filter(({ cardId }) => cardId === card.id);
    if (!brings && own.length === 0) return null;
    const origin = await (brings ? mergeOrTake(repository, base, brings, base) : without(repository, base, own));
    await this.tree.keep(origin, "origin");
    return origin;
  }

  private get recipe(): string {
    return sha256(JSON.stringify([this.swarm.setup, this.swarm.copy])).slice(0, 12);
  }

  private async prepare(start: string): Promise<void> {
    const { tree, context, swarm, recipe } = this;
    await placeCopies(await this.listCopies(), tree.path, context.live.signal);
    if (!context.live.remote) await this.setUp();
    await tree.seal(start, { isPrepared: swarm.setup !== null || swarm.copy.length > 0 });
    if (this.candidate.recipe !== recipe) await this.record({ recipe });
  }

  private async setUp(): Promise<void> {
    const { swarm, context } = this;
    const { setup } = swarm;
    if (setup === null) return;
    const { error } = await runScript("Set up", setup, context);
    if (error) throw new EarlyExit({ kind: "failed", error: `The setup ${error}` });
  }

  private mentionRollback(kept: string | undefined): void {
    if (kept)
      this.context.job.notice(`What was written in its worktree meanwhile is not its work, and is kept in ${kept}.`);
  }
}
