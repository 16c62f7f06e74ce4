import { type Candidate, parentsOn } from "../board/candidate";
import type { Card } from "../board/card";
import { handoffOf } from "../board/handoff";
import { Refusal, refuse } from "../board/refusal";
import type { Repository, Swarm } from "../board/swarm";
import { commitMessageOf } from "../store/commit-message";
import { makeCommit } from "../workspaces/git/commits";
import { Git } from "../workspaces/git/git";
import { CANDIDATE, type Worktree } from "../workspaces/git/worktree";
import { worktreeOf } from "../workspaces/workspace";
import type { Call } from "./call";
import { requireOutput } from "./rights";

/** For each card in review whose worktree has been edited, the commit that each caller was last shown. */
const shown = new Map<string, Map<string, string>>();

export function repositoryOf(swarmId: string, call: Call): { swarm: Swarm; repository: Repository; git: Git } {
  requireOutput(swarmId, call);
  const swarm = call.store.swarms.get(swarmId);
  const { repository } = swarm;
  if (repository) return { swarm, repository, git: Git.of(repository, call) };
  if (swarm.status === "draft") refuse(`"${swarm.title}" is a draft, so it has no branch yet.`);
  return refuse(
    `"${swarm.title}" does not work in git worktrees, so it has no branch. Its plan can set "workspace: worktree".`,
  );
}

/** The commit that approving a card would merge, which the caller is taken to have seen. */
export async function showForReview(card: Card, candidate: Candidate, tree: Worktree, call: Call): Promise<string> {
  const commit = await withEdits(card, candidate, tree, call);
  if (commit === candidate.head) shown.get(card.id)?.delete(callerOf(call));
  else shown.set(card.id, (shown.get(card.id) ?? new Map()).set(callerOf(call), commit));
  return commit;
}

/** Refuses a verdict on work that its caller has not seen. Gives the candidate before and after a person's edits. */
export async function requireSeen(id: string, named: string | undefined, call: Call) {
  const { store, home } = call;
  const card = store.cards.get(id);
  const swarm = store.swarms.get(card.swarmId);
  const before = store.commits.ofCard(id);
  const isOther = named !== undefined && (named.length < 7 || !before?.head.startsWith(named));
  if (card.status === "done" && isOther) throw changedSince(card);
  if (card.status !== "review" || !swarm.repository || !before) return undefined;
  const tree = worktreeOf(swarm, id, Git.of(swarm.repository, call), home);
  const head = await withEdits(card, before, tree, call);
  const seen = named ?? shown.get(id)?.get(callerOf(call)) ?? before.head;
  if (seen.length < 7 || !head.startsWith(seen)) throw changedSince(card);
  if (head !== before.head) await tree.keep(head, CANDIDATE);
  shown.delete(id);
  return { before, after: { ...before, head } };
}

export function changedSince({ key }: Card): Refusal {
  return new Refusal("wrong_state", `The work of the card "${key}" has changed since you saw it. Read its diff again.`);
}

/** The same files give the same commit, however often it is asked for. */
export async function withEdits(card: Card, candidate: Candidate, tree: Worktree, { store }: Call): Promise<string> {
  const { base, head, brings } = candidate;
  if (!tree.isReady()) return head;
  const files = await tree.sharedSnapshot(base);
  if (files === (await tree.repository.treeOf(head))) return head;
  const date = `@${Math.floor((store.runs.ofCard(card.id).at(-1)?.endedAt ?? card.createdAt) / 1000)} +0000`;
  const message = commitMessageOf(card, store.handoffs.latestOf(card.id) ?? handoffOf(""), store);
  const env = { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
  return !brings && files === (await tree.repository.treeOf(base))
    ? base
    : makeCommit(tree.repository, { tree: files, parents: parentsOn(base, candidate), message, env });
}

function callerOf({ actor }: Call): string {
  return `${actor.role} ${actor.name}`;
}
