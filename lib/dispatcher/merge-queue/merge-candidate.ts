import type { Handoff } from "../../board/handoff";
import { checkOf, hasPassed } from "../../store/checks";
import { commitMessageOf } from "../../store/commit-message";
import { applyOnto, revisionOf } from "../../workspaces/git/commits";
import type { CardBranch } from "../steps/branch";
import { EarlyExit, judge, type RunContext } from "../steps/run-context";
import { runCheck } from "../steps/verify";
import { MergeQueue } from "./merge-queue";
import type { Entry } from "./ticket";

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
  const { job, store } = context;
  const { name } = branch.target;
  const entry = await entryFor(branch, handoff, context);
  const queue = queues.get(name) ?? new MergeQueue(() => queues.delete(name));
  queues.set(name, queue);
  const result = await job.whileWaiting("merge_queue", "In the merge queue", queue.merge(entry));
  if (result.kind === "conflicted") return result.files;
  if (result.kind === "outrun")
    throw new EarlyExit({ kind: "deferred", reason: `${name} kept moving during the merge.` });
  if (!result.finding) return undefined;
  const { commit, output, error } = result.finding;
  const by = checkOf(job.run, store)?.command ?? "";
  await judge({ kind: "merged", by, text: output, commit }, error && `${NOT_TOGETHER} ${error}`, context);
  return undefined;
}

async function entryFor(branch: CardBranch, handoff: Handoff, context: RunContext): Promise<Entry> {
  const { job, store, card } = context;
  const { target, candidate, subject } = branch;
  const git = branch.tree.repository;
  const check = candidate.unchecked ? undefined : checkOf(job.run, store);
  const message = commitMessageOf(card, handoff, store);
  return {
    signal: job.signal,
    rivalry: target.rivalry(),
    check: check && {
      key: check.key,
      passedOn: hasPassed(card.id, check, candidate.head, store) ? await git.treeOf(candidate.head) : undefined,
      run: async (commit) => ({
        commit,
        ...(await runCheck("Check the merged result", check.command, handoff, context, { branch, commit })),
      }),
    },
    tip: async () => revisionOf(git, await target.refresh(subject)),
    applyOnto: (tip) => target.requireRoom().then(() => applyOnto(git, candidate, tip, message)),
    record: (landed) => branch.record({ landed }),
    advance: (from, to) => target.advance(from, to),
  };
}
