import type { Handoff } from "../../board/handoff";
import { lock } from "../../system/locks";
import type { CardBranch } from "../steps/branch";
import { EarlyExit, judge, type RunContext } from "../steps/run-context";
import { runCheck } from "../steps/verify";

/** A parent or a person may commit to the target during a merge. */
const MERGE_TRIES = 5;

/** Work that is ready to merge, with the commit of it that passed its check. */
interface Candidate {
  branch: CardBranch;
  handoff: Handoff;
  checked: string | undefined;
}

/** One card at a time. The target moves last, so it only ever has work that passed its check there. */
export async function mergeInTurn(candidate: Candidate, context: RunContext): Promise<void> {
  const { job } = context;
  const { name } = candidate.branch.target;
  const turn = lock(`merge ${name}`, job.signal);
  const release = await job.whileWaiting("merge_queue", "Waiting for its turn to merge", turn);
  try {
    for (let tries = 0; tries < MERGE_TRIES; tries++) if (await tryToMerge(candidate, context)) return;
    throw new EarlyExit({ kind: "deferred", reason: `${name} kept moving during the merge.` });
  } finally {
    release();
  }
}

async function tryToMerge({ branch, handoff, checked }: Candidate, context: RunContext): Promise<boolean> {
  const { tree, target, subject } = branch;
  context.job.report("Merging");
  await target.requireRoom();
  const base = await target.refresh(subject);
  const files = await tree.merge(base, `Merge ${subject}`);
  if (files.length > 0) throw new EarlyExit({ kind: "conflicted", files });
  const head = await branch.record(base);
  if (head !== checked) await checkAgain(branch, handoff, context);
  context.job.signal.throwIfAborted();
  return target.advance(base, head);
}

async function checkAgain(branch: CardBranch, handoff: Handoff, context: RunContext): Promise<void> {
  if (context.job.run.profile.check === null) return;
  const check = () => runCheck("Check the merged result", handoff, context);
  let result = await branch.withRollback(check);
  // What was merged may need things that the worktree's setup came too early to install.
  if (result?.error && context.swarm.setup !== null)
    result = await branch.withRollback(() => branch.setUp().then(check));
  if (!result) return;
  const error =
    result.error &&
    `It passed its check, but not together with what was merged or edited since, which is now in its worktree. ${result.error}`;
  await judge({ kind: "merged", by: result.command, text: result.output }, error, context);
}
