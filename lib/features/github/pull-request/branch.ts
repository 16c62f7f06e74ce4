import { refuse } from "../../../board/refusal";
import { branchOf } from "../../../board/swarm";
import { list } from "../../../board/words";
import type { Call } from "../../../operations/call";
import { repositoryOf } from "../../../operations/candidates";
import { workOf } from "../../../operations/merge-swarm";
import { bringIn } from "../../../operations/update-branch";
import { applyOnto, newestShared, revisionOf } from "../../../workspaces/git/commits";
import { stepsBetween } from "../../../workspaces/git/history";
import { fetchBranch, pushBranch } from "../../../workspaces/git/push";
import { signBranch, signsCommits } from "../../../workspaces/git/signing";
import { requireNoSecret } from "./secrets";
import { REMOTE } from "./target";

/** Commits that somebody else pushed, with the commit that they were added to. */
interface Addition {
  base: string;
  head: string;
}

/**
 * A pull request's branch, which other people may push to as well. Muster replaces only commits that it pushed itself, and
 * tells those by refs that it writes before each push, so that a crash cannot make it forget one. It keeps a ref
 * for each addition too, and brings that in again if a drop has taken it out.
 */
export class SharedBranch {
  private readonly place;
  private readonly refs: string;

  constructor(
    swarmId: string,
    private readonly name: string,
    private readonly call: Call,
  ) {
    this.place = repositoryOf(swarmId, call);
    this.refs = `refs/${branchOf(this.place.swarm)}/pull-request`;
  }

  /** Brings what others have added into the swarm's branch. Gives the remote's tip, and the card that is to do it if one must. */
  async catchUp(): Promise<{ remote?: string; cardId: string | null }> {
    const { git, swarm } = this.place;
    const remote = await fetchBranch(git, REMOTE, this.name);
    if (!remote) return { cardId: null };
    await this.noteAddition(remote);
    for (const addition of await this.additions()) {
      const work = await this.work();
      if (!(await git.contains(remote, addition.head)) || (await this.isMerged(addition, work))) continue;
      const brings = await this.withoutDropped(addition, work);
      const { cardId } = await bringIn(swarm.id, { from: `${REMOTE}/${this.name}`, brings, isBase: false }, this.call);
      if (cardId) return { remote, cardId };
    }
    return { remote, cardId: null };
  }

  /** Pushes this commit of the swarm's branch over `remote`, which `catchUp` gave. Gives what was pushed. */
  async push(work: string, remote: string | undefined): Promise<string> {
    const { git, swarm, repository } = this.place;
    const published = [repository.commit, repository.updatedTo ?? [], remote ?? []].flat();
    const commit = (await signsCommits(git)) ? await signBranch(git, branchOf(swarm), work, published) : work;
    if (commit === remote) return commit;
    const replaceable = remote && (await this.ownPushes()).includes(remote) ? remote : undefined;
    await git.run(["update-ref", `${this.refs}/pushed/${commit}`, commit]);
    await pushBranch(git, REMOTE, this.name, commit, replaceable);
    return commit;
  }

  work(): Promise<string> {
    const { swarm, repository, git } = this.place;
    return workOf(swarm, repository, git, this.call);
  }

  private async ownPushes(): Promise<string[]> {
    const lines = await this.place.git.run(["for-each-ref", "--format=%(objectname)", `${this.refs}/pushed`]);
    return lines.split("\n").filter(Boolean);
  }

  /** Oldest first. */
  private async additions(): Promise<Addition[]> {
    const lines = await this.place.git.run(["for-each-ref", "--format=%(objectname) %(refname)", `${this.refs}/added`]);
    return [...lines.matchAll(/^(\w+) .*-(\w+)$/gm)].map(([, head = "", base = ""]) => ({ base, head }));
  }

  private async noteAddition(remote: string): Promise<void> {
    const { git, repository } = this.place;
    const additions = await this.additions();
    const known = [...(await this.ownPushes()), ...additions.map(({ head }) => head)];
    if (known.includes(remote)) return;
    const work = await this.work();
    const steps = await stepsBetween(git, repository.commit, work);
    // A person may have pushed the swarm's own branch, or merged the remote's into it.
    if (steps.some(({ commit }) => commit === remote)) return;
    const own = (await git.contains(work, remote)) ? repository.commit : work;
    const base = await newestShared(git, remote, [own, ...known]);
    const place = String(additions.length).padStart(6, "0");
    if (base !== remote) await git.run(["update-ref", `${this.refs}/added/${place}-${base}`, remote]);
  }

  /** A drop also removes a merge that was built on the dropped work, although a later merge may keep it among the ancestors. */
  private async isMerged({ head }: Addition, work: string): Promise<boolean> {
    const { git, repository } = this.place;
    for (const { brings } of await stepsBetween(git, repository.commit, work))
      if (brings && (brings === head || (await git.resolve(`${brings}^2`)) === head)) return true;
    return false;
  }

  /** Their commits may stand on work that has been dropped since. A plain merge would bring that back, so this takes only their change. */
  private async withoutDropped({ base, head }: Addition, work: string): Promise<string> {
    const { git } = this.place;
    await this.requireNoCopies(head, base);
    if ((await git.contains(work, base)) && !(await git.contains(work, head))) return head;
    // The commit that is made here keeps all of `work` in its history, and no later drop could take a credential out of that.
    requireNoSecret(this.place.swarm, this.call.store);
    const message = `Keep the commits that were added to ${this.name}`;
    const merged = await applyOnto(git, { base, head, brings: head }, await revisionOf(git, work), message);
    return Array.isArray(merged) ? this.refuseToOverwrite(merged) : merged.commit;
  }

  /** Someone who rebased the branch has made copies of the cards' commits, which a merge would take for new work. */
  private async requireNoCopies(theirs: string, base: string): Promise<void> {
    const messages = await this.place.git.run(["log", "--format=%B", `${base}..${theirs}`]);
    const dropped = this.call.store.cards.ofSwarm(this.place.swarm.id).filter((card) => card.dropped);
    if (dropped.some(({ id }) => messages.includes(id))) this.refuseToOverwrite([]);
  }

  private refuseToOverwrite(files: string[]): never {
    const where = files.length > 0 ? ` in ${list(files, 5)}` : "";
    const advice = "Undo the drop (muster drop CARD --undo), and ask that card for changes instead.";
    return refuse(
      `Somebody else's commits on ${REMOTE}/${this.name} rest on work that was dropped${where}, so nothing was pushed. ${advice}`,
    );
  }
}
