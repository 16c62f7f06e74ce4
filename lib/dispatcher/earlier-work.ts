import type { Input } from "../board/briefing";
import { type Candidate, landingOf, startOf } from "../board/candidate";
import type { Card } from "../board/card";
import { isOnSwarmsBranch } from "../board/fan-out";
import { handoffOf } from "../board/handoff";
import { messageOf } from "../board/refusal";
import { branchOf, type Repository } from "../board/swarm";
import { list, shorten } from "../board/words";
import { type EarlierWork, earlierWorkOf } from "../store/earlier-work";
import type { Store } from "../store/store";
import { makeCommit, mergeTrees } from "../workspaces/git/commits";
import { diffBetween } from "../workspaces/git/diff";
import { Git, type GitUser } from "../workspaces/git/git";
import { needsAttention, type RunContext } from "./steps/run-context";

/* A loose card may come after a card of any swarm. In one repository it starts from that work, and otherwise it is shown it. */

const DIFF_CHARACTERS = 400_000;

function commitOf(candidate: Candidate): string {
  return landingOf(candidate) ?? candidate.head;
}

/** Where a swarm's branch begins: at its base, with the work that its loose card comes after. */
export async function startOfBranch(context: RunContext, repository: Repository, git: Git): Promise<string> {
  const { card, swarm, store, record } = context;
  const earlier = (swarm.loose ? earlierWorkOf(card, store) : []).filter(
    (work) => work.repository.root === repository.root && hasWork(work),
  );
  if (earlier.length === 0) return repository.commit;
  const builtOn: NonNullable<Repository["builtOn"]> = [];
  for (const work of earlier) {
    await requireSameBase(work, repository, git);
    for (const commit of await tipsOf(work.commits.map(commitOf), git)) builtOn.push({ cardId: work.card.id, commit });
  }
  const commits = builtOn.map(({ commit }) => commit);
  const keys = list(earlier.map((work) => work.card.key));
  const message = `Start from the work of ${keys}`;
  const together = await combine(commits, message, git);
  if (Array.isArray(together))
    throw needsAttention(
      `It is to start from the work of ${keys}, which conflicts in ${list(together, 10)}. Unlink it from all but one of them, and retry.`,
    );
  await record((tx) => {
    const next = { ...store.swarms.get(swarm.id), repository: { ...repository, builtOn } };
    tx.changeSwarm({ next, type: "swarm.chained", data: { keys: earlier.map((work) => work.card.key) } });
  });
  const withBase = await combine([repository.commit, together], message, git);
  // The user's own newer commits can wait for `muster update`, which has a worker resolve the conflict.
  return Array.isArray(withBase) ? together : withBase;
}

/** A card that changed nothing still passes on what it was built on. */
function hasWork({ commits, repository }: EarlierWork): boolean {
  return commits.some((each) => repository.builtOn !== undefined || startOf(each) !== each.head);
}

/** Otherwise its merge would bring in, unseen, all that the other base has. */
async function requireSameBase({ card, repository: other }: EarlierWork, own: Repository, git: Git): Promise<void> {
  if (await git.contains(own.commit, other.commit)) return;
  const [theirs, ours] = [other, own].map(({ branch, commit }) => branch ?? commit.slice(0, 7));
  const advice = `Check out ${theirs} and add this card again, or unlink the two and retry.`;
  throw needsAttention(
    `It is to start from the work of ${card.key}, which stands on commits of ${theirs} that ${ours} lacks. ${advice}`,
  );
}

/** Those of the commits that no other contains, in their order. */
async function tipsOf(commits: string[], git: Git): Promise<string[]> {
  const tips = (await git.run(["merge-base", "--independent", ...commits])).split("\n");
  return [...new Set(commits)].filter((commit) => tips.includes(commit));
}

/** Gives a commit that has all of these, or the files in which they conflict. */
async function combine(commits: string[], message: string, git: Git): Promise<string | string[]> {
  const [first = "", ...others] = await tipsOf(commits, git);
  let result = first;
  for (const other of others) {
    const tree = await mergeTrees(git, result, other);
    if (Array.isArray(tree)) return tree;
    result = await makeCommit(git, { tree, parents: [result, other], message });
  }
  return result;
}

/** One more input for each earlier card whose files this one does not get: its diff, and where its branch is. */
export async function workBefore(card: Card, store: Store, user: GitUser): Promise<Input[]> {
  const { repository } = store.swarms.get(card.swarmId);
  const unseen = (isOnSwarmsBranch(card) ? earlierWorkOf(card, store) : []).filter(
    (work) => work.repository.root !== repository?.root && work.commits.length > 0,
  );
  return Promise.all(unseen.map((work) => describeWork(work, user)));
}

async function describeWork({ card, swarm, repository, commits }: EarlierWork, user: GitUser): Promise<Input> {
  const git = Git.of(repository, user);
  const branch = branchOf(swarm);
  const input = { from: `${card.key} (diff)`, status: "done" } as const;
  try {
    let patches = "";
    for (const each of commits)
      if (patches.length < DIFF_CHARACTERS) patches += (await diffBetween(git, startOf(each), each.head)).patch;
    const [commit = ""] = await tipsOf(commits.map(commitOf), git);
    const place = `Its work is in another repository, ${repository.root}, on the branch ${branch} (commit ${commit}).`;
    const summary = `${place} ${patches ? `It changed this:\n\n${shorten(patches, DIFF_CHARACTERS)}` : "It changed no file."}`;
    return { ...input, ...handoffOf(summary), git: { repository: repository.root, branch, commit } };
  } catch (error) {
    user.signal?.throwIfAborted();
    return { ...input, ...handoffOf(`Its work in ${repository.root} cannot be read. ${messageOf(error)}`) };
  }
}
