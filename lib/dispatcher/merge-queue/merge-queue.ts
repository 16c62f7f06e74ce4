import type { Handoff } from "../../board/handoff";
import { lock } from "../../system/locks";
import type { CardBranch } from "../stages/branch";
import { judge, Setback, type Stage } from "../stages/stage";
import { runCheck } from "../stages/verify";

/** A parent or a person may commit to the target during a merge. */
const MERGE_TRIES = 5;

/** Work that is ready to merge, with the commit of it that passed its check. */
interface Candidate {
  branch: CardBranch;
  handoff: Handoff;
  checked: string | undefined;
}

/** One card at a time. The target moves last, so it only ever has work that passed its check there. */
export async function mergeInTurn(candidate: Candidate, stage: Stage): Promise<void> {
  const { job } = stage;
  const { name } = candidate.branch.target;
  const turn = lock(`merge ${name}`, job.signal);
  const release = await job.whileWaiting("merge_queue", "Waiting for its turn to merge", turn);
  try {
    for (let tries = 0; tries < MERGE_TRIES; tries++) if (await tryToMerge(candidate, stage)) return;
    throw new Setback({ kind: "deferred", reason: `${name} kept moving during the merge.` });
  } finally {
    release();
  }
}

async function tryToMerge({ branch, handoff, checked }: Candidate, stage: Stage): Promise<boolean> {
  const { tree, target, subject } = branch;
  stage.job.report("Merging");
  await target.requireRoom();
  const base = await target.refresh(subject);
  const files = await tree.merge(base, `Merge ${subject}`);
  if (files.length > 0) throw new Setback({ kind: "conflicted", files });
  const head = await branch.record(base);
  if (head !== checked) await checkAgain(branch, handoff, stage);
  stage.job.signal.throwIfAborted();
  return target.advance(base, head);
}

async function checkAgain(branch: CardBranch, handoff: Handoff, stage: Stage): Promise<void> {
  if (stage.job.run.profile.check === null) return;
  const check = () => runCheck("Check the merged result", handoff, stage);
  let result = await branch.lend(check);
  // What was merged may need things that the worktree's setup came too early to install.
  if (result?.error && stage.swarm.setup !== null) result = await branch.lend(() => branch.setUp().then(check));
  if (!result) return;
  const error =
    result.error &&
    `It passed its check, but not together with what was merged or edited since, which is now in its worktree. ${result.error}`;
  await judge({ kind: "merged", by: result.command, text: result.output }, error, stage);
}
