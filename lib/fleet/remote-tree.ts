import { setback } from "../board/cut-short";
import { messageOf } from "../board/refusal";
import type { Outcome } from "../board/run";
import type { LiveConfig } from "../config/live-config";
import type { CleanCheck } from "../runners/clean-check";
import type { Job } from "../runners/runner";
import type { ScriptResult } from "../runners/script";
import type { Store } from "../store/store";
import { type Clock, pause } from "../system/clock";
import { readTextIfPresent } from "../system/files";
import { exclusively } from "../system/locks";
import { unlessAborted } from "../system/unless-aborted";
import type { Copy } from "../workspaces/git/copies";
import { addressOf, Dropbox, withoutPassword } from "../workspaces/git/remote";
import type { Worktree } from "../workspaces/git/worktree";
import type { Link } from "./link";
import type { Answer } from "./orders";
import type { RemoteSite } from "./remote-site";
import { sendFile } from "./transfer";

/** Finished work is worth waiting about five minutes for a git remote that is down. */
export const PAUSES_SECONDS = [1, 2, 4, 8, 15, 30, 60, 60, 60, 60];

interface Setting {
  job: Job;
  site: RemoteSite;
  config: LiveConfig;
  clock: Clock;
  store: Store;
}

/** Keeps a card's worktree on the board and its copy on another machine in step, through a git remote. */
export class RemoteTree {
  /** Set while a worker may change the copy, which is then ahead of the board's. */
  private isOut: boolean;
  /** The commit that both were last known to be at. */
  private shared?: string;
  private dropbox?: Dropbox;
  private readonly copiesSent = new Set<string>();

  constructor(
    private readonly tree: Worktree,
    private readonly setting: Setting,
  ) {
    const { machine, purpose, stage } = setting.job.run;
    this.isOut = machine !== null && purpose === "work" && (stage === "working" || stage === "waiting");
  }

  /** Makes the copy what the board's worktree is, which commits that first. A new copy gets its files and `setUp`. */
  async send(use: { forWork: boolean; message: string; copies: Copy[]; setUp(): Promise<void> }): Promise<void> {
    const { forWork, copies } = use;
    const sent = await this.deliver(copies, async (link, url) => {
      const { head: commit } = await this.tree.commit(use.message, "HEAD");
      if (commit !== this.shared) await this.dropboxAt(url).push(commit);
      const answer = await link.ask("checkOut", { url: withoutPassword(url), commit, forWork, copies });
      this.shared = commit;
      this.isOut = forWork && !answer.isNew;
      return answer;
    });
    if (!sent?.isNew) return;
    await use.setUp();
    const { job, site } = this.setting;
    job.secrets.recognise((await (await site.reach()).ask("seal", null)) ?? []);
    // Any sooner, a child that collected its parent's work would commit the copied files and half of the setup.
    if (forWork) {
      await this.inTurn(() => {
        this.isOut = true;
        return this.passOn();
      });
    }
  }

  /** Runs a check on the machine, in a clean checkout of its own. */
  async check(check: CleanCheck): Promise<ScriptResult> {
    const { job, site } = this.setting;
    const url = withoutPassword(await this.address());
    await this.deliver(check.copies, (_, address) => this.dropboxAt(address).push(check.commit));
    const submission = readTextIfPresent(job.files.submission);
    const result = await (await site.reach()).ask("checkCommit", { url, check, submission });
    job.signal.throwIfAborted();
    return result;
  }

  /** Brings back all the work, after which the copy is only the board's to overwrite. Gives what the machine found in it. */
  async takeBack(message: string): Promise<Answer<"handIn"> | undefined> {
    const { job, site, clock } = this.setting;
    for (const seconds of [...PAUSES_SECONDS, undefined]) {
      try {
        return await this.inTurn(async () => {
          if (!this.isOut) return undefined;
          const answer = await (await site.reach()).ask("handIn", { message });
          await this.catchUpWith(answer.head, message);
          this.isOut = false;
          return answer;
        });
      } catch (error) {
        const trouble = `Its work could not be brought back from ${site.machine}`;
        if (seconds === undefined || job.signal.aborted) this.putOff(trouble, error);
        await job.whileWaiting(
          "merge_queue",
          `${trouble} yet: ${messageOf(error)}`,
          pause(clock, seconds * 1000, job.signal),
        );
      }
    }
    return undefined;
  }

  /** Commits the work so far, and has the board's worktree catch up with it. */
  collect(message: string): Promise<void> {
    return this.inTurn(async () => {
      if (!this.isOut) return;
      const { head } = await (await this.setting.site.reach()).ask("checkpoint", { message });
      await this.catchUpWith(head, message);
      await this.passOn();
    });
  }

  /** Moves both on to a child's merged work. Returns false if either is no longer at `from`. */
  advance(from: string, to: string): Promise<boolean> {
    return this.inTurn(async () => (!this.isOut || (await this.advanceCopy(from, to))) && this.tree.advance(from, to));
  }

  /** A ref that stays behind on the remote does no harm. */
  async close(): Promise<void> {
    await this.inTurn(async () => this.dropbox?.remove()).catch(() => {});
  }

  /** A first clone can take minutes, and neither a cancel nor a shutdown has anything to save from it. */
  private async deliver<Result>(copies: Copy[], work: (link: Link, url: string) => Promise<Result>) {
    const { job, site } = this.setting;
    const url = await this.address();
    const link = await site.reach();
    const sending = this.inTurn(async () => {
      for (const copy of copies.filter(({ name }) => !this.copiesSent.has(name))) {
        if (copy.kind === "file") await sendFile(copy.source, { place: "copies", name: copy.name }, link);
        this.copiesSent.add(copy.name);
      }
      return work(link, url);
    }).catch((error) => this.putOff(`Its worktree could not be sent to ${link.machine}`, error));
    const result = await unlessAborted(sending, job.signal);
    job.signal.throwIfAborted();
    return result;
  }

  private async catchUpWith(head: string, message: string): Promise<void> {
    const { tree } = this;
    await this.dropboxAt(await this.address()).fetch(head);
    const own = (await tree.commit(message, "HEAD")).head;
    // A worker may have rewritten its own commits. Anything else that the board has, a person or a child put there.
    if (own === this.shared) await tree.moveTo(head);
    else if ((await tree.merge(head, message)).length > 0) {
      throw new Error(`It conflicts with changes in ${tree.path}, and is kept in ${await tree.keep(head)}.`);
    }
    this.shared = head;
    await (await this.setting.site.reach()).ask("release", { commit: head });
  }

  /** Gives the copy what a child or a person has put in the board's worktree. If it cannot take that yet, the next `collect` tries again. */
  private async passOn(): Promise<void> {
    const head = await this.tree.head();
    if (this.shared && head !== this.shared) await this.advanceCopy(this.shared, head).catch(() => {});
  }

  private async advanceCopy(from: string, to: string): Promise<boolean> {
    await this.dropboxAt(await this.address()).push(to);
    const moved = await (await this.setting.site.reach()).ask("advance", { from, to });
    if (moved) this.shared = to;
    return moved;
  }

  private async address(): Promise<string> {
    const remote = this.setting.config.current.temporal?.gitRemote ?? "origin";
    const url = await addressOf(remote, this.tree.repository);
    if (url) return url;
    const fix = 'Add one that the workers can reach too, or name another in "temporal.gitRemote". Then retry.';
    const question = `A worktree reaches another machine through a git remote, and ${this.tree.repository.dir} has no remote "${remote}". ${fix}`;
    return this.end({ kind: "blocked", on: "attention", question });
  }

  private dropboxAt(url: string): Dropbox {
    this.dropbox ??= new Dropbox(this.tree.repository, url, Dropbox.refOf(this.setting.job.run.id));
    return this.dropbox;
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    return exclusively(`remote tree ${this.setting.job.run.id}`, work);
  }

  /** The network is more likely at fault than the card, so it costs no attempt. */
  private putOff(trouble: string, error: unknown): never {
    const { job, store } = this.setting;
    return this.end(setback(`${trouble}. ${messageOf(error)}`, store.runs.get(job.run.id)));
  }

  private end(outcome: Outcome & ({ reason: string } | { question: string })): never {
    this.setting.job.stop(outcome);
    throw new Error("reason" in outcome ? outcome.reason : outcome.question);
  }
}
