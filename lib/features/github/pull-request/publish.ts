import { defuse } from "../../../board/defuse";
import type { PullRequest } from "../../../board/github";
import { refuse } from "../../../board/refusal";
import { isSettled } from "../../../board/swarm";
import { shorten } from "../../../board/words";
import { type Call, change } from "../../../operations/call";
import { flaggedOnBranch, onceChecked } from "../../../operations/merge-swarm";
import type { GitHub } from "../client";
import { repoOf } from "../connect";
import { ignoring } from "../errors";
import { SharedBranch } from "./branch";
import { describeSwarm, withDescription } from "./description";
import type { Pull } from "./end";
import { savePullRequest } from "./record";
import { requireNoSecret } from "./secrets";
import { REMOTE, type Target } from "./target";

type Known = Pick<Pull, "number" | "node_id" | "html_url" | "body" | "draft">;

/** Where it goes, with Muster's record and GitHub's of the pull request that is open there, if any. */
export interface Destination {
  target: Target;
  known?: PullRequest;
  pull?: Known;
}

export function destinationOf(known: PullRequest, pull: Pull): Destination {
  return { target: { ...known, headOwner: pull.head.user?.login ?? repoOf(known.repo).owner }, known, pull };
}

/** Pushes the swarm's branch, and makes its pull request say what is in it. Doing it twice is harmless. */
export async function publish(
  swarmId: string,
  to: Destination,
  draft: boolean | undefined,
  github: GitHub,
  call: Call,
) {
  const { target, known } = to;
  const { repo, base, branch: name } = target;
  const branch = new SharedBranch(swarmId, name, call);
  const { remote, cardId } = await branch.catchUp();
  if (cardId) {
    const { key } = call.store.cards.get(cardId);
    const next = `The card "${key}" is to merge the two. Once it is done: muster pr ${swarmId}`;
    refuse(
      `The commits that others added to ${REMOTE}/${name} cannot be combined with the swarm's work, so nothing was pushed. ${next}`,
    );
  }

  await onceChecked(swarmId, call);
  const pushedAt = call.clock.now();
  const work = await branch.work();
  // A card's flags are on record before its work is on the branch, so these cover all of `work`.
  const swarm = call.store.swarms.get(swarmId);
  requireNoSecret(swarm, call.store);
  const draftAsked = draft ?? known?.draftAsked ?? false;
  const draftWanted = draftAsked || !isSettled(swarm.status) || flaggedOnBranch(swarm, call.store).length > 0;
  const isNewWish = draft !== undefined || draftWanted !== known?.draftWanted;
  let pull = to.pull ?? (await findOpen(target, github));
  const created = !pull;
  // Doubtful work must never be mergeable, even for a moment.
  if (pull && isNewWish && draftWanted) pull = await setDraft(pull, true, repo, github);
  const pushed = await branch.push(work, remote);
  const { text, closes } = await describeSwarm(swarmId, repo, pushed, call);
  pull ??= await create(target, { title: swarm.title, body: text, draft: draftWanted }, github);
  await setBody(pull, withDescription(pull.body, text), repo, github);
  if (isNewWish && !draftWanted) pull = await setDraft(pull, false, repo, github);

  const fresh = { checks: [], reviews: [], rounds: 0, round: null, handled: [], held: null };
  const saved: PullRequest = {
    ...(known ?? fresh),
    ...(pushed !== known?.pushed && { checks: [] }),
    ...{ swarmId, repo, base, branch: name, url: pull.html_url, number: pull.number, state: "open", problem: null },
    ...{ draft: pull.draft ?? false, draftAsked, draftWanted, closes, pushed, pushedAt },
  };
  await change(call, (tx) => savePullRequest(tx, saved));
  return { saved, created };
}

/** An earlier try may have opened the pull request without getting the answer. */
async function findOpen({ repo, branch, headOwner }: Target, github: GitHub): Promise<Known | undefined> {
  const asked = { ...repoOf(repo), head: `${headOwner}:${branch}`, state: "open" } as const;
  const { data } = await github.request("GET /repos/{owner}/{repo}/pulls", asked);
  return data.find(({ head }) => head.ref === branch);
}

async function create(target: Target, content: { title: string; body: string; draft: boolean }, github: GitHub) {
  const { repo, base, branch, headOwner } = target;
  const head = headOwner === repoOf(repo).owner ? branch : `${headOwner}:${branch}`;
  const title = shorten(defuse(content.title), 250);
  return (await github.request("POST /repos/{owner}/{repo}/pulls", { ...repoOf(repo), ...content, title, base, head }))
    .data;
}

async function setBody({ number, body: before }: Known, body: string, repo: string, github: GitHub): Promise<void> {
  if (body === before) return;
  await github.request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", {
    ...repoOf(repo),
    pull_number: number,
    body,
  });
}

/** GitHub changes this only through GraphQL. A server without that may take it as a field. */
async function setDraft(pull: Known, draft: boolean, repo: string, github: GitHub): Promise<Known> {
  if (Boolean(pull.draft) === draft) return pull;
  const verb = draft ? "convertPullRequestToDraft" : "markPullRequestReadyForReview";
  const mutation = `mutation ($id: ID!) { ${verb}(input: { pullRequestId: $id }) { clientMutationId } }`;
  if (await github.graphql(mutation, { id: pull.node_id })) return { ...pull, draft };
  const asked = { ...repoOf(repo), pull_number: pull.number, draft };
  const answer = await github
    .request("PATCH /repos/{owner}/{repo}/pulls/{pull_number}", asked)
    .catch(ignoring("rejected"));
  if (draft && !answer?.data.draft)
    refuse(
      `${pull.html_url} cannot be made a draft, so nothing was pushed. Settle the swarm's flags, and let it finish.`,
    );
  return { ...pull, draft: answer?.data.draft ?? pull.draft };
}
