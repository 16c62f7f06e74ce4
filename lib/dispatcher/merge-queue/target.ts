import { isOnSwarmsBranch } from "../../board/fan-out";
import { messageOf } from "../../board/refusal";
import type { Repository } from "../../board/swarm";
import { unlessAborted } from "../../system/unless-aborted";
import { advanceBranch, holdingBranch, holdingRepository } from "../../workspaces/git/branches";
import type { Git } from "../../workspaces/git/git";
import type { Worktree } from "../../workspaces/git/worktree";
import { targetOf, worktreeOf } from "../../workspaces/workspace";
import { startOfBranch } from "../earlier-work";
import { EarlyExit, needsAttention, type RunContext } from "../steps/run-context";

/** How often a child is put off, for about half a minute in all, because its parent is using git. */
const MOST_DEFERRALS = 5;

/** The branch that a card's work is cut from and merged into: its swarm's, or its parent's. */
export class Target {
  readonly name: string;
  private readonly parent?: Worktree;

  constructor(
    private readonly context: RunContext,
    private readonly repository: Repository,
    private readonly git: Git,
  ) {
    const { card, swarm, home } = context;
    this.name = targetOf(swarm, card);
    this.parent = isOnSwarmsBranch(card) ? undefined : worktreeOf(swarm, card.parentId ?? "", git, home);
  }

  /** A parent's work so far is committed first, so that its child sees it. A swarm's branch is made on first use. */
  async refresh(subject: string): Promise<string> {
    const { parent, name, git, pinned } = this;
    if (pinned) return pinned;
    if (parent && !this.hasHandedOff()) {
      const message = `Save work for ${subject}`;
      const collected = this.waitFor(this.parentsCopy()?.collect(message));
      return collected.then(() => parent.checkpoint(message)).catch((error) => this.giveWay(error));
    }
    return holdingBranch(git, name, async () => {
      const tip = await git.tipOf(name);
      if (tip) return tip;
      const last = await this.lastMerge();
      if (last && last !== this.repository.commit)
        throw needsAttention(`The branch ${name} is gone. Restore it with \`git branch ${name} ${last}\`, then retry.`);
      const start = await startOfBranch(this.context, this.repository, git);
      await git.run(["branch", "--no-track", name, start]);
      return start;
    });
  }

  /** Git refuses if someone has it checked out, and then it may as well stay. */
  async removeIfEmpty(): Promise<void> {
    const { git, name } = this;
    await holdingBranch(git, name, async () => {
      if ((await git.tipOf(name)) !== this.repository.commit) return;
      await holdingRepository(git, () => git.ask(["branch", "--delete", "--force", name], { no: 1 }));
    });
  }

  /** Where it is or, if it has been deleted, where it was. */
  async tip(): Promise<string> {
    return this.pinned ?? (await this.git.tipOf(this.name)) ?? (await this.lastMerge()) ?? this.repository.commit;
  }

  /** True also for a card that changed nothing, and after a crash that came between the merge and its record. */
  async hasWorkOf(cardId: string): Promise<boolean> {
    const candidate = this.context.store.commits.ofCard(cardId);
    if (!candidate || candidate.head === candidate.base) return candidate !== undefined;
    const tip = await this.git.tipOf(this.name);
    return tip !== undefined && this.git.contains(tip, candidate.landed ?? candidate.head);
  }

  /** Names the card's phase, if that needs only some of its cards. */
  rivalry(): string | undefined {
    const { card, store } = this.context;
    const { id, need, satisfiedAt } = store.phases.get(card.phaseId);
    return need === null || satisfiedAt !== null || this.parent ? undefined : id;
  }

  /** Ends the run if the card's work is no longer wanted here. Ask only when it is the card's turn to merge. */
  async requireRoom(): Promise<void> {
    if (this.hasHandedOff()) {
      const error =
        "Its parent has handed off, so nothing more can be merged into its work. Send the parent back first.";
      throw new EarlyExit({ kind: "failed", error, final: true });
    }
    if (await this.meetsNeed()) throw new EarlyExit({ kind: "deferred", reason: "Its phase has enough results." });
  }

  /** Returns false if the branch is no longer at `from`. */
  async advance(from: string, to: string): Promise<boolean> {
    try {
      const { parent } = this;
      const copy = this.parentsCopy();
      if (copy) return (await this.waitFor(copy.advance(from, to))) ?? false;
      return await (parent?.isReady() ? parent.advance(from, to) : advanceBranch(this.git, this.name, from, to));
    } catch (error) {
      return this.giveWay(error);
    }
  }

  /** All candidates work on one commit, however far the branch moves on meanwhile. */
  private get pinned(): string | undefined {
    const { card, store } = this.context;
    return card.role === "candidate" ? store.commits.ofCard(card.id)?.base : undefined;
  }

  /** A parent on another machine works in a copy of its worktree, which its children's work has to reach as well. */
  private parentsCopy() {
    const { card, remoteTreeOf } = this.context;
    return this.parent && remoteTreeOf(card.parentId ?? "");
  }

  /** Git on the parent's machine answers to the parent's run, so a child that is stopped can only leave it. */
  private async waitFor<Result>(work: Promise<Result> | undefined): Promise<Result | undefined> {
    return work && unlessAborted(work, this.context.job.signal);
  }

  private hasHandedOff(): boolean {
    const { card, store } = this.context;
    return this.parent !== undefined && store.cards.get(card.parentId ?? "").step !== "work";
  }

  /** The scheduler cancels the surplus only when the winners are done, which is a while after they are merged. */
  private async meetsNeed(): Promise<boolean> {
    const { card, store } = this.context;
    const { need } = store.phases.get(card.phaseId);
    if (need === null || !this.rivalry()) return false;
    const rivals = store.cards.ofSwarm(card.swarmId).filter((each) => each.phaseId === card.phaseId && !each.parentId);
    let results = 0;
    for (const { id, status, step } of rivals) {
      const isMerging = step === "merge" && (status === "running" || status === "queued");
      if (status === "done" || (isMerging && (await this.hasWorkOf(id)))) results++;
    }
    return results >= need;
  }

  private async lastMerge(): Promise<string | undefined> {
    const { card, store } = this.context;
    const heads = store.cards.ofSwarm(card.swarmId).flatMap((each) => {
      const candidate = isOnSwarmsBranch(each) && store.commits.wasMerged(each.id) && store.commits.ofCard(each.id);
      return candidate ? (candidate.landed ?? candidate.head) : [];
    });
    if (heads.length === 0) return undefined;
    return (await this.git.run(["merge-base", "--independent", ...heads])).split("\n")[0];
  }

  /** A parent goes on working, so its index may be locked or its files changed. That passes. */
  private giveWay(error: unknown): never {
    if (!this.parent || this.context.card.deferrals >= MOST_DEFERRALS) throw error;
    throw new EarlyExit({ kind: "deferred", reason: `Its parent's worktree is in use. ${messageOf(error)}` });
  }
}
