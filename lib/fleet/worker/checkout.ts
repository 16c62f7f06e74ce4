import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../../board/refusal";
import type { Run } from "../../board/run";
import { type SandboxTerms, sandboxOf } from "../../board/sandbox";
import type { Home } from "../../system/home";
import { newId, sha256 } from "../../system/ids";
import { holdingRepository } from "../../workspaces/git/branches";
import { placeCopies } from "../../workspaces/git/copies";
import { Git, type GitUser } from "../../workspaces/git/git";
import { type Findings, faultOfRefused, inspect } from "../../workspaces/git/inspection";
import { leftOutOf } from "../../workspaces/git/left-out";
import { Dropbox } from "../../workspaces/git/remote";
import { Worktree } from "../../workspaces/git/worktree";
import { cardBranchOf } from "../../workspaces/workspace";
import type { Answer, Inputs } from "../orders";

/** The clones from which this process has been seen to be able to push. */
const writable = new Set<string>();

/** A run's copy of its card's worktree, cut from the machine's own clone of the git remote. */
export class Checkout {
  readonly clone: Git;
  private readonly tree: Worktree;
  private readonly dropbox: Dropbox;
  private readonly sandbox: SandboxTerms | undefined;
  private isOpen = false;
  /** Until it is, what is in it is not work, but the copied files and whatever the setup has made. */
  private isSetUp = false;
  /** The commit that the work began from. Absent while only a reviewer uses the copy. */
  private base?: string;
  /** The newest commit that the board is known to have. */
  private saved?: string;
  private findings?: Findings;

  constructor(
    private readonly url: string,
    user: GitUser & { run: Run },
    { desk, home }: { desk: Home; home: Home },
    private readonly log: (connection: string) => void,
  ) {
    const { run } = user;
    this.clone = Git.of({ root: join(desk.root, "repositories", sha256(url).slice(0, 16)), anonymous: false }, user);
    this.tree = new Worktree(this.clone, desk.scratch(run.cardId), cardBranchOf({ id: run.swarmId }, run.cardId), home);
    this.sandbox = sandboxOf(run.profile);
    this.dropbox = new Dropbox(this.clone, url, Dropbox.refOf(run.id));
  }

  /** Makes sure that the machine's clone has a commit. Gives git in that clone. */
  async receive(commit: string): Promise<Git> {
    await holdingRepository(this.clone, () => this.makeClone());
    await this.fetch(commit);
    return this.clone;
  }

  async moveTo({ commit, forWork, copies }: Inputs["checkOut"]): Promise<Answer<"checkOut">> {
    const { tree } = this;
    const isNew = !this.isOpen;
    const clone = await this.receive(commit);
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
      await tree.create(commit, this.sandbox);
      await placeCopies(copies, tree.path, this.clone.signal);
    } else await tree.moveTo(commit);
    this.base = forWork ? commit : undefined;
    this.saved = commit;
    return { isNew };
  }

  async seal(): Promise<void> {
    await this.tree.seal(this.saved ?? "HEAD", { isPrepared: true });
    this.isSetUp = true;
  }

  async checkpoint(message: string): Promise<Answer<"checkpoint">> {
    return { head: await this.offer(await this.tree.checkpoint(message)) };
  }

  /** It is asked again if the work did not reach the board, and by then the worktree has been put in order. */
  async handIn(message: string): Promise<Answer<"handIn">> {
    const { tree, base = "HEAD" } = this;
    this.findings ??= await inspect(tree, [base]);
    const { head, refused } = await tree.commit(message, base);
    const { fault = faultOfRefused(refused), kept, hasMerged } = this.findings;
    const findings = { fault, hasMerged, kept: kept.map((ref) => `${ref} of ${this.clone.dir} on its machine`) };
    return { head: await this.offer(head), findings, leftOut: await leftOutOf(tree) };
  }

  release(commit: string): void {
    this.saved = commit;
  }

  async advance(from: string, to: string): Promise<boolean> {
    await this.fetch(to);
    const moved = await this.tree.advance(from, to);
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
        const base = this.base ?? "HEAD";
        const { fault } = await inspect(tree, [base]);
        const { head, refused } = await tree.commit("Work that did not reach the board", base);
        if (fault || refused.length > 0) throw new Error(fault ?? faultOfRefused(refused));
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

  private async offer(head: string): Promise<string> {
    if (head !== this.saved) await this.dropbox.push(head);
    return head;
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
