import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../board/refusal";
import type { Run } from "../../board/run";
import type { Home } from "../../system/home";
import { newId, sha256 } from "../../system/ids";
import { advanceBranch, holdingRepository } from "../../workspaces/git/branches";
import { Git, type GitUser } from "../../workspaces/git/git";
import { Dropbox } from "../../workspaces/git/remote";
import { unpublishedSince, updateSubmodules } from "../../workspaces/git/submodules";
import { Worktree } from "../../workspaces/git/worktree";
import { cardBranchOf } from "../../workspaces/workspace";
import type { Answer, Inputs } from "../orders";

/** The clones from which this process has been seen to be able to push. */
const writable = new Set<string>();

/** A run's copy of its card's worktree, cut from the machine's own clone of the git remote. */
export class Checkout {
  private readonly clone: Git;
  private readonly tree: Worktree;
  private readonly dropbox: Dropbox;
  private isOpen = false;
  /** Until it is, what is in it is not work, but the copied files and whatever the setup has made. */
  private isSetUp = false;
  /** The commit that the work began from. Absent while only a check or a reviewer uses the copy. */
  private base?: string;
  /** The newest commit that the board is known to have. */
  private saved?: string;

  constructor(
    private readonly url: string,
    user: GitUser & { run: Run },
    desk: Home,
    private readonly log: (connection: string) => void,
  ) {
    const { run } = user;
    this.clone = Git.of({ root: join(desk.root, "repositories", sha256(url).slice(0, 16)), anonymous: false }, user);
    this.tree = new Worktree(this.clone, desk.scratch(run.cardId), cardBranchOf({ id: run.swarmId }, run.cardId));
    this.dropbox = new Dropbox(this.clone, url, Dropbox.refOf(run.id));
  }

  async moveTo({ commit, forWork }: Inputs["checkOut"]): Promise<Answer<"checkOut">> {
    const { clone, tree } = this;
    const isNew = !this.isOpen;
    if (isNew) await holdingRepository(clone, () => this.makeClone());
    await this.fetch(commit);
    if (forWork && !writable.has(clone.dir)) {
      // Better to find out now than with the work done.
      await this.dropbox.push(commit, "--dry-run");
      writable.add(clone.dir);
    }
    if (isNew) {
      // A worker that was killed may have left the card's last worktree here.
      if (existsSync(tree.path)) await this.putAway({ mayHoldWork: true });
      await tree.remove();
      this.isOpen = true;
      await tree.create(commit, async () => {});
    } else {
      await tree.moveTo(commit);
      await updateSubmodules(tree.git);
    }
    this.base = forWork ? commit : undefined;
    this.saved = commit;
    return { isNew };
  }

  async excludeUntracked(): Promise<void> {
    await this.tree.excludeUntracked();
    this.isSetUp = true;
  }

  async commit(message: string): Promise<Answer<"commit">> {
    const head = await this.tree.commit(message);
    if (head !== this.saved) await this.dropbox.push(head);
    return { head, unpublished: await unpublishedSince(this.tree.git, this.base ?? head) };
  }

  release(commit: string): void {
    this.saved = commit;
  }

  async advance(from: string, to: string): Promise<boolean> {
    await this.fetch(to);
    const moved = await advanceBranch(this.clone, this.tree.branch, from, to);
    if (moved) this.saved = to;
    return moved;
  }

  async close(): Promise<void> {
    if (this.isOpen) await this.putAway({ mayHoldWork: this.isSetUp && this.base !== undefined });
  }

  /** Work that the board does not have is never deleted: it goes under a ref or, failing that, stays as files. */
  private async putAway({ mayHoldWork }: { mayHoldWork: boolean }): Promise<void> {
    const { tree, clone } = this;
    try {
      if (mayHoldWork) {
        await tree.recover();
        const head = await tree.commit("Work that did not reach the board");
        if ((await unpublishedSince(tree.git, this.base ?? head)).length > 0)
          throw new Error("It holds another repository.");
        if (head !== this.saved)
          this.log(`Work that did not reach the board is kept in ${await tree.keep(head)} of ${clone.dir}.`);
      }
    } catch (error) {
      const aside = `${tree.path}.kept-${newId()}`;
      await rename(tree.path, aside);
      this.log(`A worktree could not be committed, and is kept in ${aside}. ${messageOf(error)}`);
    }
    await tree.remove();
  }

  private async makeClone(): Promise<void> {
    const { clone } = this;
    await mkdir(clone.dir, { recursive: true });
    await clone.run(["init", "--quiet", "--bare"]);
    if (await clone.ask(["config", "--local", "remote.origin.url"], { no: 1 })) return;
    // Submodules with relative addresses are found from it.
    await clone.run(["config", "--local", "remote.origin.url", this.url]);
  }

  /** The ref tells the remote what this clone has, so that the next fetch brings only what is new. */
  private fetch(commit: string): Promise<void> {
    return holdingRepository(this.clone, async () => {
      await this.dropbox.fetch(commit);
      await this.clone.run(["update-ref", "refs/muster/fetched", commit]);
    });
  }
}
