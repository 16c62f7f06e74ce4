import type { Handoff } from "../../board/handoff";
import { type Check, checksOf, hasPassed } from "../../store/checks";
import { commitMessageOf } from "../../store/commit-message";
import { applyOnto, revisionOf } from "../../workspaces/git/commits";
import type { CardBranch } from "../steps/branch";
import { EarlyExit, type RunContext } from "../steps/run-context";
import { checkerFor, judgeCheck } from "../steps/verify";
import { MergeQueue } from "./merge-queue";
import type { Entry, QueuedCheck } from "./ticket";

const NOT_TOGETHER =
  "It passed its check, but not together with what was merged or edited since. Its next attempt finds that in its worktree.";

/** By the name of their branch, while anything waits in them. */
const queues = new Map<string, MergeQueue>();

/** Takes a card's candidate through the queue of its target. Gives the files in conflict, if that is why it was not merged. */
export async function mergeCandidate(
  branch: CardBranch,
  handoff: Handoff,
  context: RunContext,
): Promise<string[] | undefined> {
  const { job } = context;
  const { name } = branch.target;
  const entry = await entryFor(branch, handoff, context);
  const queue = queues.get(name) ?? new MergeQueue(() => queues.delete(name));
  queues.set(name, queue);
  const result = await job.whileWaiting("merge_queue", "In the merge queue", queue.merge(entry));
  if (result.kind === "conflicted") return result.files;
  if (result.kind === "outrun")
    throw new EarlyExit({ kind: "deferred", reason: `${name} kept moving during the merge.` });
  for (const finding of result.findings)
    await judgeCheck({ kind: "merged", ...finding, before: NOT_TOGETHER }, context);
  return undefined;
}

async function entryFor(branch: CardBranch, handoff: Handoff, context: RunContext): Promise<Entry> {
  const { job, store, card } = context;
  const { target, candidate, subject } = branch;
  const git = branch.tree.repository;
  const checks = candidate.unchecked ? [] : checksOf(job.run, store);
  const message = commitMessageOf(card, handoff, store);
  return {
    id: card.id,
    signal: job.signal,
    rivalry: target.rivalry(),
    checks: checks.length > 0 ? await queuedChecks(checks, branch, handoff, context) : [],
    tip: async () => revisionOf(git, await target.refresh(subject)),
    applyOnto: (tip) => target.requireRoom().then(() => applyOnto(git, candidate, tip, message)),
    record: (landed) => branch.record({ landed }),
    advance: (from, to) => target.advance(from, to),
  };
}

async function queuedChecks(checks: Check[], branch: CardBranch, handoff: Handoff, context: RunContext) {
  const { head } = branch.candidate;
  const [checker, tree] = await Promise.all([
    checkerFor(branch, handoff, context),
    branch.tree.repository.treeOf(head),
  ]);
  return checks.map(
    (check): QueuedCheck => ({
      key: check.key,
      passedOn: hasPassed(context.card.id, check, head, context.store) ? tree : undefined,
      async run(commit, batch) {
        const { command } = check;
        const pins = await checker.pinsIn(commit, "harness", batch);
        const trial = { title: "Check the merged result", command, commit, pins };
        // A batch that fails is tried again in halves, which is second chance enough.
        return { command, commit, report: await (batch.length > 1 ? checker.run(trial) : checker.decide(trial)) };
      },
    }),
  );
}
