import { quote } from "../../board/comment";
import { BOUNDS } from "../../board/limits";
import type { Outcome } from "../../board/run";
import { list, shorten } from "../../board/words";
import { NO_ORDERS } from "../../runners/briefing-text";
import { CARD_TRAILER, cardIdIn } from "../../store/commit-message";
import { applyOnto, revisionOf } from "../../workspaces/git/commits";
import { literally } from "../../workspaces/git/git";
import type { CardBranch } from "./branch";
import { tidyUp } from "./hand-in";
import type { RunContext } from "./run-context";

const RESOLVE =
  "The merge is open in your worktree, with every conflict marked, also in a binary or deleted file. Resolve them all, " +
  "keeping the intent of both sides, and then finish as before. Your earlier result stands, so do not do the card again.";
const NOTHING_KEPT = "Its worker resolved a conflict by dropping all of its own change, so none of that is merged.";
const MOST_CARDS_TOLD = 5;
const SUMMARY_CHARACTERS = 1500;

/** A card's dealings with the work that was merged before its own. */
export class Conflicts {
  constructor(
    private readonly branch: CardBranch,
    private readonly context: RunContext,
  ) {}

  /** Whether this run is a worker's go at resolving one. A command cannot, and starts over instead. */
  get isResolving(): boolean {
    return this.context.card.conflict === "sent_back" && !this.isCommand;
  }

  /** Brings in what has been merged since an earlier run. A worker that is to resolve a conflict finds the merge open. */
  async catchUp(): Promise<void> {
    const { branch, context, isResolving } = this;
    const { tree, subject } = branch;
    const isMidway =
      context.job.earlier.length > 0 && context.store.runs.ofCard(context.card.id).at(-2)?.outcome !== "failed";
    if (isResolving ? await tree.hasOpenConflict() : isMidway) return;
    const startsOver = context.card.conflict === "sent_back" && this.isCommand;
    if (!(startsOver && (await tree.isConflictUntouched()))) await tidyUp(branch, context);
    const tip = await branch.target.refresh(subject);
    if (startsOver) {
      const kept = await tree.keep(await tree.head());
      await tree.moveTo(tip);
      return context.job.notice(`It starts again from the merged work. What it did before is kept in ${kept}.`);
    }
    const files = await branch.takeIn(tip, { leaveOpen: isResolving });
    const met = isResolving && files.length > 0 ? await this.cardsMet(files, tip) : [];
    if (met.length > 0) await this.tell(files, met);
  }

  /** Opens the merge of what an update brings, unless the worktree has that already. */
  async bringIn(): Promise<void> {
    const { tree, candidate, subject } = this.branch;
    if (candidate.brings && !(await tree.hasOpenConflict()))
      await tree.merge(candidate.brings, subject, { leaveOpen: true });
  }

  /** For a candidate that cannot be merged. An agent gets each new conflict, and a command only on a person's word. */
  async meet(files: string[]): Promise<Outcome> {
    const { store, card } = this.context;
    const awaited = this.restoredBefore();
    if (awaited)
      return { kind: "deferred", reason: `Its work stands on that of ${awaited}, which is being brought back too.` };
    const before = store.runs.ofCard(card.id).filter(({ outcome }) => outcome === "conflicted").length;
    const isAgents = !this.isCommand && !this.branch.candidate.unchecked && (before + 1) % BOUNDS.conflicts !== 0;
    return isAgents || store.cards.get(card.id).conflict === "blocked" ? this.sendBack(files) : this.askPerson(files);
  }

  /** For markers that are still there on a retry. A command would start over, so it does not get files that were edited. */
  async meetAgain(files: string[]): Promise<Outcome> {
    const isEdited = this.isCommand && !(await this.branch.tree.isConflictUntouched());
    return isEdited ? { kind: "conflicted", files } : this.sendBack(files);
  }

  /** A worker that gave up the merge would meet the same conflict for ever. Gives nothing if it is past that, and notes it if it gave up its own work instead. */
  async requireProgress(baseBefore: string): Promise<Outcome | undefined> {
    const { tree, target, candidate } = this.branch;
    if (candidate.head === candidate.base)
      await this.branch.record({ leftOut: [candidate.leftOut, NOTHING_KEPT].filter(Boolean).join(" ") });
    if (candidate.base !== baseBefore) return undefined;
    const tip = await revisionOf(tree.repository, await target.tip());
    const files = await applyOnto(tree.repository, candidate, tip, this.branch.subject);
    return Array.isArray(files) ? this.askPerson(files) : undefined;
  }

  /** After a drop is undone, the key of a card that was on the branch before this one and is not back yet. */
  private restoredBefore(): string | undefined {
    const { store, card } = this.context;
    if (this.branch.candidate.droppedAt === null) return undefined;
    const firstMerge = (id: string) =>
      store.runs.ofCard(id).find(({ stage, outcome }) => stage === "merging" && outcome === "handed_off");
    const own = firstMerge(card.id)?.endedAt ?? 0;
    return store.cards.ofSwarm(card.swarmId).find(({ id, step, status }) => {
      const isComing =
        step === "merge" && (status === "queued" || status === "running") && store.commits.ofCard(id)?.droppedAt;
      return isComing && (firstMerge(id)?.endedAt ?? own) < own;
    })?.key;
  }

  private get isCommand(): boolean {
    return this.context.job.run.profile.kind === "command";
  }

  private async sendBack(files: string[]): Promise<Outcome> {
    if (!this.isCommand) await this.tell(files, await this.cardsMet(files, await this.branch.target.tip()));
    return { kind: "conflicted", files, toWorker: true };
  }

  private async askPerson(files: string[]): Promise<Outcome> {
    const marked = await this.branch.takeIn(await this.branch.target.tip(), { leaveOpen: true });
    return { kind: "conflicted", files: marked.length > 0 ? marked : files };
  }

  private tell(files: string[], met: string[]): Promise<void> {
    const text = [`Your work conflicts with work that was merged before it, in ${list(files, 20)}. ${RESOLVE}`, ...met];
    return this.context.record((tx) => tx.addFeedback(this.context.card.id, text.join("\n\n")));
  }

  /** A paragraph for each card that changed these files, unless the worker has had it. */
  private async cardsMet(files: string[], tip: string): Promise<string[]> {
    const { store, job, card } = this.context;
    const { tree, candidate } = this.branch;
    const format = `--format=%(trailers:key=${CARD_TRAILER},valueonly)`;
    const log = ["log", format, `${candidate.base}..${tip}`, "--", ...files.slice(0, 100).map(literally)];
    const trailers = (await tree.repository.run(log)).split("\n").filter(Boolean);
    const told = job
      .feedback()
      .map(({ text }) => text)
      .join("\n");
    return trailers
      .flatMap((trailer) => store.cards.find(cardIdIn(trailer)) ?? [])
      .filter(({ swarmId }) => swarmId === card.swarmId)
      .slice(0, MOST_CARDS_TOLD)
      .map(({ id, key, title }) => {
        const summary = shorten(store.handoffs.latestOf(id)?.summary ?? "", SUMMARY_CHARACTERS);
        const label = `You met the card ${JSON.stringify(key)}, ${JSON.stringify(title)}. Its handoff is ${NO_ORDERS} It says`;
        return quote(label, summary || "(nothing)");
      })
      .filter((paragraph) => !told.includes(paragraph));
  }
}
