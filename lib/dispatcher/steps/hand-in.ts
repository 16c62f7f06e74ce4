import { parentsOn } from "../../board/candidate";
import type { Handoff } from "../../board/handoff";
import { count, list } from "../../board/words";
import { commitMessageOf } from "../../store/commit-message";
import { makeCommit, newestShared } from "../../workspaces/git/commits";
import { markedFiles } from "../../workspaces/git/conflicts";
import { type Findings, faultOfRefused, inspect } from "../../workspaces/git/inspection";
import { type LeftOut, leftOutOf } from "../../workspaces/git/left-out";
import { CANDIDATE } from "../../workspaces/git/worktree";
import type { CardBranch } from "./branch";
import type { RunContext } from "./run-context";

const MERGE_UNDONE = "It gave up the merge that it was to finish. Resolve the conflicts, and do not abort or reset it.";

/** What came of taking a worktree's files for a card's one commit. */
type HandIn =
  { kind: "whole"; isChanged: boolean } | { kind: "marked"; files: string[] } | { kind: "unfit"; fault: string };

/** Makes the card's candidate from what its worker has just left. */
export async function handInWork(branch: CardBranch, handoff: Handoff, context: RunContext): Promise<HandIn> {
  const message = commitMessageOf(context.card, handoff, context.store);
  const remote = await context.live.remote?.tree?.takeBack(message);
  const committed = await commitFiles(branch, message, context, remote?.findings);
  const leftOut = await keepLeftOut(remote?.leftOut ?? (await leftOutOf(branch.tree)), branch, context);
  if (committed.kind !== "committed") {
    await recordUnfinished(branch, await branch.tree.head(), leftOut);
    return committed;
  }
  const head = await makeCandidate(branch, committed, message);
  await branch.record({ base: committed.base, head, landed: null, leftOut, unchecked: false });
  return { kind: "whole", isChanged: true };
}

/** The same for a card that has waited since, in whose worktree a person may have been. */
export async function handInAgain(branch: CardBranch, handoff: Handoff, context: RunContext): Promise<HandIn> {
  const { tree, candidate } = branch;
  const message = commitMessageOf(context.card, handoff, context.store);
  const committed = await commitFiles(branch, message, context);
  if (committed.kind !== "committed") return committed;
  const isChanged = committed.tree !== (await tree.repository.treeOf(candidate.head));
  const isCurrent =
    committed.base === candidate.base && (await tree.repository.resolve(tree.refFor(CANDIDATE))) === candidate.head;
  if (isChanged || !isCurrent) {
    // Work that was never handed in has not been searched for such files yet.
    const leftOut = candidate.leftOut ?? (await keepLeftOut(await leftOutOf(tree), branch, context));
    const head = await makeCandidate(branch, committed, message);
    await branch.record({ base: committed.base, head, landed: null, leftOut });
  }
  return { kind: "whole", isChanged };
}

/** For a worker that stopped without a handoff. Its worktree stays as it left it. */
export async function saveUnfinished(branch: CardBranch, context: RunContext): Promise<void> {
  const remote = await context.live.remote?.tree?.takeBack(branch.unfinished);
  if (remote) mention(remote.findings, context);
  const leftOut = remote ? await keepLeftOut(remote.leftOut, branch, context) : null;
  await recordUnfinished(branch, await branch.tree.checkpoint(branch.unfinished), leftOut);
}

/** Commits what earlier runs left, on the card's own branch, for a worker that starts afresh. */
export async function tidyUp(branch: CardBranch, context: RunContext): Promise<void> {
  const { tree, target, candidate } = branch;
  mention(await inspect(tree, [candidate.base, await target.tip()]), context);
  await tree.commit(branch.unfinished, await branch.findBase());
}

interface Committed {
  kind: "committed";
  base: string;
  tree: string;
}

async function commitFiles(
  branch: CardBranch,
  message: string,
  context: RunContext,
  remote?: Findings,
): Promise<Committed | Exclude<HandIn, { kind: "whole" }>> {
  const { tree, target, candidate } = branch;
  const tip = await target.tip();
  const local = await inspect(tree, [candidate.base, tip]);
  const findings = { fault: remote?.fault ?? local.fault, kept: [...(remote?.kept ?? []), ...local.kept] };
  mention({ kept: findings.kept }, context);
  const base = await tree.baseOn([tip, candidate.base]);
  // Markers that a worker typed in its first run, having merged nothing, are its own text.
  const isSuspect =
    candidate.brings || local.hasMerged || remote?.hasMerged || context.store.runs.ofCard(candidate.cardId).length > 1;
  const files = isSuspect ? await markedFiles(tree.git, await withLastCandidate([base, tip], branch)) : [];
  // Its merge stays open, so that git can still tell the two sides apart.
  if (files.length > 0 && (await tree.hasOpenConflict())) return { kind: "marked", files };
  const { tree: committed, refused } = await tree.commit(files.length > 0 ? branch.unfinished : message, base);
  const isUndone = candidate.brings !== null && !(await tree.git.contains("HEAD", candidate.brings));
  const fault = findings.fault ?? faultOfRefused(refused) ?? (isUndone ? MERGE_UNDONE : undefined);
  if (fault) return { kind: "unfit", fault };
  return files.length > 0 ? { kind: "marked", files } : { kind: "committed", base, tree: committed };
}

async function withLastCandidate(commits: string[], { tree }: CardBranch): Promise<string[]> {
  const last = await tree.repository.resolve(tree.refFor(CANDIDATE));
  return last ? [...commits, last] : commits;
}

async function makeCandidate(branch: CardBranch, { base, tree }: Committed, message: string): Promise<string> {
  const { repository } = branch.tree;
  const { candidate } = branch;
  if (!candidate.brings && tree === (await repository.treeOf(base))) return base;
  const head = await makeCommit(repository, { tree, parents: parentsOn(base, candidate), message });
  await branch.tree.keep(head, CANDIDATE);
  return head;
}

async function recordUnfinished(branch: CardBranch, head: string, leftOut: string | null): Promise<void> {
  const { tree, target, candidate } = branch;
  const base = await newestShared(tree.repository, head, [await target.tip(), candidate.base]);
  await branch.record({ base, head, landed: null, leftOut, unchecked: false });
}

/** Copies what would go with the worktree, and gives the sentences that say so. */
async function keepLeftOut({ names, files, count: all }: LeftOut, branch: CardBranch, { job }: RunContext) {
  if (names.length === 0) return null;
  const paths = files.map((file) => branch.fromWorkspace(file)).filter((path) => !path.startsWith("../"));
  const kept = (await job.keepArtifacts(paths, job.files.leftOut).catch(() => [])).length;
  const which = kept === all ? "A copy is" : `Copies of ${kept} of these ${count(all, "file")} are`;
  const copies = kept > 0 ? `${which} kept in ${job.files.leftOut}.` : "No copy is kept.";
  const note = `Its commit lacks ${list(names, 10)}, which its worker wrote and git ignores. ${copies}`;
  job.notice(note);
  return note;
}

function mention({ fault, kept }: Pick<Findings, "fault" | "kept">, { job }: RunContext): void {
  if (kept.length > 0) job.notice(`Its worker left commits behind, which are kept in ${list(kept)}.`);
  if (fault) job.notice(fault);
}
