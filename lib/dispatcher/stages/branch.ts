import { posix } from "node:path";
import type { Handoff } from "../../board/handoff";
import { branchOf, type Repository, type Swarm } from "../../board/swarm";
import { list, shorten } from "../../board/words";
import { lock } from "../../system/locks";
import { advanceBranch, holdingBranch } from "../../workspaces/git/branches";
import { copyInto } from "../../workspaces/git/preparation";
import type { Worktree } from "../../workspaces/git/worktree";
import { worktreeOf } from "../../workspaces/workspace";
import { judge, runErrand, Setback, type Stage } from "./stage";
import { runCheck } from "./verify";

/** A parent goes on working while its child merges, so its branch may move under the merge. */
const MERGE_TRIES = 5;

/** A card's work in git, from its worktree being cut to its merge into the target: its swarm's branch, or its parent's. */
export class CardBranch {
  private readonly tree: Worktree;
  private readonly parent?: Worktree;
  private readonly target: string;
  private readonly subject: string;

  constructor(
    private readonly stage: Stage,
    private readonly swarm: Swarm,
    private readonly repository: Repository,
  ) {
    const { card, home, env } = stage;
    this.tree = worktreeOf(swarm, repository, card.id, home, env);
    this.parent = card.parentId === null ? undefined : worktreeOf(swarm, repository, card.parentId, home, env);
    this.target = this.parent?.branch ?? branchOf(swarm);
    this.subject = shorten(card.key === card.id ? card.title : `${card.key}: ${card.title}`, 100).replace(/\s+/g, " ");
  }

  async open(): Promise<void> {
    if (this.tree.isReady()) return this.tree.unlock();
    await this.tree.create(await this.targetTip(), async () => {
      await copyInto(this.stage.job.workspace, this.swarm.dir ?? "", this.swarm.copy);
      await this.setUp();
    });
  }

  /** Brings in what has been merged since an earlier run. After a conflict, an agent finds the merge left open. */
  async catchUp(): Promise<void> {
    const { tree, stage } = this;
    const sentBack = stage.card.conflict === "sent_back";
    if ((await tree.isMerging()) || (stage.job.earlier.length > 0 && !sentBack)) return;
    await tree.commit(`${this.subject} (unfinished)`);
    const tip = await this.targetTip();
    const conflicts = await tree.merge(tip, `Bring ${this.subject} up to date`);
    if (conflicts.length === 0 || (sentBack && stage.job.run.profile.kind !== "command")) return;
    await tree.tidy();
    if (sentBack)
      stage.job.notice(
        `It starts again from the merged work. What it did before is kept in ${await tree.startOver(tip)}.`,
      );
  }

  /** Commits whatever is in the worktree, and puts the range on record. With no handoff, the work is unfinished. */
  async save(handoff?: Handoff): Promise<void> {
    const { tree, stage, subject } = this;
    const message = handoff
      ? `${subject}\n\n${shorten(handoff.summary.replaceAll("\0", ""), 2000)}`
      : `${subject} (unfinished)`;
    await tree.commit(message);
    const base = await tree.git.run(["merge-base", `refs/heads/${this.target}`, "HEAD"]);
    await tree.leaveOut(
      this.swarm.copy.map((path) => posix.join(this.repository.prefix, path)),
      base,
      message,
    );
    const head = await tree.head();
    await stage.record((tx) => tx.store.commits.save({ cardId: stage.card.id, base, head }));
  }

  /** Ends the run if a conflict is still in its files. */
  async requireResolved(): Promise<void> {
    const files = this.stage.card.conflict === null ? [] : await this.tree.unresolvedSince(this.base());
    if (files.length > 0) throw new Setback({ kind: "conflicted", files });
  }

  /** Relative to the swarm's directory. */
  async changedFiles(): Promise<string[]> {
    const changed = await this.tree.git.list(["diff", "--name-only", "--no-renames", "-z", this.base(), "HEAD"]);
    return changed.map((file) => posix.relative(`/${this.repository.prefix}`, `/${file}`));
  }

  /** Drops what a check, a review or a merge has left, so that it is never taken for the card's work. */
  async tidy(): Promise<void> {
    if (this.tree.isReady()) await this.tree.tidy();
  }

  /** True also for a card that changed nothing, and after a crash that came between the merge and its record. */
  async isMerged(): Promise<boolean> {
    const { repository } = this.tree;
    const head = this.stage.store.commits.ofCard(this.stage.card.id)?.head;
    return head !== undefined && (await repository.contains(`refs/heads/${this.target}`, head));
  }

  isOpen(): boolean {
    return this.tree.isReady();
  }

  /** One card at a time. The target moves last, so it only ever has work that passed its check there. */
  async merge(handoff: Handoff, checked: string | undefined): Promise<void> {
    const { job } = this.stage;
    const turn = lock(`merge ${this.target}`, job.signal);
    const release = await job.whileWaiting("merge_queue", "Waiting for its turn to merge", turn);
    try {
      for (let tries = 1; !(await this.tryToMerge(handoff, checked, tries === MERGE_TRIES)); tries++) {
        if (tries === MERGE_TRIES)
          throw new Setback({ kind: "deferred", reason: `${this.target} kept moving during the merge.` });
      }
    } finally {
      release();
    }
  }

  /** The card is merged, so a worktree that cannot be removed is only worth a mention. */
  async close(): Promise<void> {
    await this.tree
      .remove()
      .catch((error) => this.stage.job.notice(`Its worktree could not be removed: ${error.message}`));
  }

  private async tryToMerge(handoff: Handoff, checked: string | undefined, isLast: boolean): Promise<boolean> {
    const { tree, stage } = this;
    stage.job.report("Merging");
    const base = await this.targetTip();
    const files = await tree.merge(base, `Merge ${this.subject}`);
    if (files.length > 0) throw new Setback({ kind: "conflicted", files });
    const head = await tree.head();
    await stage.record((tx) => tx.store.commits.save({ cardId: stage.card.id, base, head }));
    if (head !== checked) await this.checkAgain(handoff);
    stage.job.signal.throwIfAborted();
    return advanceBranch(tree.repository, this.target, base, head).catch((error) => {
      if (this.parent && !isLast) return false;
      throw new Setback({
        kind: "blocked",
        on: "attention",
        question: `${this.target} cannot be moved. Mend the cause, then retry. ${error.message}`,
      });
    });
  }

  private async checkAgain(handoff: Handoff): Promise<void> {
    const { stage, swarm } = this;
    const check = () => runCheck("Check the merged result", handoff, stage).finally(() => this.tree.tidy());
    let result = await check();
    // What was merged may need things that the worktree's setup came too early to install.
    if (result?.error && swarm.setup !== null) result = await this.setUp().then(check);
    if (!result) return;
    const error =
      result.error &&
      `It passed its check alone, but not together with work merged before it, which is now in its worktree. ${result.error}`;
    await judge({ kind: "merged", by: result.command, text: result.output }, error, stage);
  }

  private base(): string {
    return this.stage.store.commits.ofCard(this.stage.card.id)?.base ?? "HEAD";
  }

  private async setUp(): Promise<void> {
    const { error } =
      this.swarm.setup === null ? { error: undefined } : await runErrand("Set up", this.swarm.setup, this.stage);
    if (error) throw new Setback({ kind: "failed", error: `The setup ${error}` });
  }

  /** A parent's work so far is committed first, so that its child sees it. A swarm's branch is made on first use. */
  private targetTip(): Promise<string> {
    const { parent, target, tree } = this;
    if (parent) return parent.commit(`Save work for ${this.subject}`);
    return holdingBranch(tree.repository, target, async () => {
      const tip = await tree.repository.tipOf(target);
      if (tip) return tip;
      const merged = this.stage.store.cards
        .ofSwarm(this.swarm.id)
        .filter(({ id, status }) => status === "done" && this.stage.store.commits.ofCard(id));
      if (merged.length > 0)
        throw new Error(
          `The branch ${target} is gone, with the work of ${list(merged.map(({ key }) => key))}. Restore it, then retry.`,
        );
      await tree.repository.run(["branch", "--no-track", target, this.repository.commit]);
      return this.repository.commit;
    });
  }
}
