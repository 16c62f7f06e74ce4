import { posix } from "node:path";
import type { Handoff } from "../../board/handoff";
import type { Repository, Swarm } from "../../board/swarm";
import { list, shorten } from "../../board/words";
import { Git } from "../../workspaces/git/git";
import { copyInto } from "../../workspaces/git/preparation";
import { unpublishedSince } from "../../workspaces/git/submodules";
import type { Worktree } from "../../workspaces/git/worktree";
import { worktreeOf } from "../../workspaces/workspace";
import { Target } from "../merge-queue/target";
import { EarlyExit, type RunContext, runScript } from "./run-context";

/** A card's work in git, from its worktree being cut to its merge into the target. */
export class CardBranch {
  readonly tree: Worktree;
  readonly target: Target;
  readonly subject: string;
  /** The repositories within a copy on another machine that have work of their own. */
  private unpublished: string[] = [];

  constructor(
    private readonly context: RunContext,
    private readonly swarm: Swarm,
    private readonly repository: Repository,
  ) {
    const { card, home, env, job } = context;
    const git = Git.of(repository, { env, signal: job.signal, run: job.run });
    this.tree = worktreeOf(swarm, card.id, git, home);
    this.target = new Target(context, repository, git);
    this.subject = shorten(card.key === card.id ? card.title : `${card.key}: ${card.title}`, 100).replace(/\s+/g, " ");
  }

  isOpen(): boolean {
    return this.tree.isReady();
  }

  isMerged(): Promise<boolean> {
    return this.target.hasWorkOf(this.context.card.id);
  }

  /** Work that was handed off is on record, so it outlasts the deletion of both its worktree and its branch. */
  async open(): Promise<void> {
    const { tree, context, swarm } = this;
    if (this.isOpen()) {
      const kept = await tree.recover();
      if (kept) context.job.notice(`What an interrupted step left in its worktree is kept in ${kept}.`);
      return;
    }
    const handedOff = context.card.step === "work" ? undefined : this.commits()?.head;
    await tree.create(handedOff ?? (await this.target.refresh(this.subject)), async () => {
      await copyInto(context.job.workspace, swarm.dir ?? "", swarm.copy);
      if (!context.live.remote) await this.setUp();
    });
  }

  /** A run on another machine works, and is checked, in a copy of the worktree. It is the copy that gets the setup. */
  async send({ forWork }: { forWork: boolean }): Promise<void> {
    const message = `${this.subject} (unfinished)`;
    await this.context.live.remote?.tree?.send({ forWork, message, copy: this.swarm.copy, setUp: () => this.setUp() });
  }

  /** Brings in what has been merged since an earlier run. After a conflict, an agent finds the merge left open. */
  async catchUp(): Promise<void> {
    const { tree, context, subject } = this;
    const sentBack = context.card.conflict === "sent_back";
    if ((await tree.isMerging()) || (context.job.earlier.length > 0 && !sentBack)) return;
    await tree.commit(`${subject} (unfinished)`);
    const tip = await this.target.refresh(subject);
    const leaveOpen = sentBack && context.job.run.profile.kind !== "command";
    const conflicts = await tree.merge(tip, `Bring ${subject} up to date`, { leaveOpen });
    if (conflicts.length === 0 || !sentBack || leaveOpen) return;
    const kept = await tree.startOver(tip);
    context.job.notice(`It starts again from the merged work. What it did before is kept in ${kept}.`);
  }

  /** Commits whatever is in the worktree, and puts the range on record. With no handoff, the work is unfinished. */
  async save(handoff?: Handoff): Promise<void> {
    const { tree, subject } = this;
    const message = handoff
      ? `${subject}\n\n${shorten(handoff.summary.replaceAll("\0", ""), 2000)}`
      : `${subject} (unfinished)`;
    this.unpublished = (await this.context.live.remote?.tree?.takeBack(message)) ?? [];
    // Once the work is merged, its base can no longer be worked out.
    if ((await tree.commit(message)) === this.commits()?.head) return;
    const base = await tree.git.run(["merge-base", await this.target.tip(), "HEAD"]);
    const copied = this.swarm.copy.map((path) => posix.join(this.repository.prefix, path));
    await tree.leaveOut(copied, base, message);
    await this.record(base);
  }

  /** A person's edits are committed first, but not put on record: that is how the merge knows to check them. */
  async withRollbackForReview<Result>(review: () => Promise<Result>): Promise<Result> {
    await this.tree.commit(`${this.subject} (edited)`);
    return this.withRollback(review);
  }

  async withRollback<Result>(use: () => Promise<Result>): Promise<Result> {
    await this.send({ forWork: false });
    return this.tree.withRollback(use);
  }

  /** Ends the run if a conflict is still in its files. */
  async requireResolved(): Promise<void> {
    const files = this.context.card.conflict === null ? [] : await this.tree.unresolvedSince(this.base());
    if (files.length > 0) throw new EarlyExit({ kind: "conflicted", files });
  }

  /** Fails the attempt if some of its work would go with its worktree. */
  async requireCommitted(): Promise<void> {
    const paths = [...this.unpublished, ...(await unpublishedSince(this.tree.git, this.base()))];
    if (paths.length === 0) return;
    const fix =
      "In a submodule, undo the work or push it. In any other folder, delete its .git and `git rm --cached` it.";
    const error = `It has work in ${list(paths, 20)}, which is a git repository of its own, so a merge would lose it. ${fix}`;
    throw new EarlyExit({ kind: "failed", error });
  }

  /** Relative to the swarm's directory. */
  async changedFiles(): Promise<string[]> {
    const changed = await this.tree.git.list(["diff", "--name-only", "--no-renames", "-z", this.base(), "HEAD", "--"]);
    return changed.map((file) => posix.relative(`/${this.repository.prefix}`, `/${file}`));
  }

  /** The card is merged, so a worktree that cannot be removed is only worth a mention. */
  async close(): Promise<void> {
    const mention = (what: string) => (error: Error) =>
      this.context.job.notice(`Its ${what} could not be removed: ${error.message}`);
    await this.tree.remove().catch(mention("worktree"));
    // A planner, or a card that only answers a question, would leave a branch with nothing on it.
    if (this.swarm.loose && this.context.card.parentId === null)
      await this.target.removeIfEmpty().catch(mention("branch"));
  }

  async setUp(): Promise<void> {
    if (this.swarm.setup === null) return;
    const { error } = await runScript("Set up", this.swarm.setup, this.context);
    if (error) throw new EarlyExit({ kind: "failed", error: `The setup ${error}` });
  }

  /** Returns the head. */
  async record(base: string): Promise<string> {
    const head = await this.tree.head();
    await this.context.record((tx) =>
      tx.write.commits.save({
        cardId: this.context.card.id,
        base,
        head,
        landed: null,
        leftOut: null,
        unchecked: false,
      }),
    );
    return head;
  }

  private commits() {
    return this.context.store.commits.ofCard(this.context.card.id);
  }

  private base(): string {
    return this.commits()?.base ?? "HEAD";
  }
}
