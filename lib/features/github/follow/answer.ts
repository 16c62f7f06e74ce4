import { FLAGS, openFlags } from "../../../board/flag";
import type { Fix, PullRequest } from "../../../board/github";
import { groupBy } from "../../../board/lists";
import { isSettled } from "../../../board/swarm";
import { list } from "../../../board/words";
import type { Call } from "../../../operations/call";
import type { Store } from "../../../store/store";
import type { GitHub } from "../client";
import { type Repo, repoOf } from "../connect";
import { ignoring } from "../errors";
import type { Pull } from "../pull-request/end";
import { markOf, plain } from "../pull-request/markdown";
import { destinationOf, publish } from "../pull-request/publish";
import { amend } from "../pull-request/record";
import type { Remark } from "./remarks";

export function isAtRest(swarmId: string, store: Store): boolean {
  const { status, rebuilding } = store.swarms.get(swarmId);
  return isSettled(status) && status !== "cancelled" && !rebuilding;
}

/** A card that has failed keeps the round open, because a person may retry it. */
export function isRoundOver({ swarmId, round, held }: PullRequest, store: Store): boolean {
  const isOver = ({ cardId }: Fix) => {
    const card = store.cards.find(cardId);
    return !card || card.status === "done" || card.status === "cancelled";
  };
  return round !== null && held === null && isAtRest(swarmId, store) && round.every(isOver);
}

/** Pushes the round's work and answers each thread. `answers` are Muster's comments so far, whose marks tell what it has answered. */
export async function finishRound(known: PullRequest, pull: Pull, answers: Remark[], github: GitHub, call: Call) {
  const { saved } = await publish(known.swarmId, destinationOf(known, pull), undefined, github, call);
  const repo = repoOf(known.repo);
  for (const [thread, fixes] of groupBy(known.round ?? [], (fix) => fix.thread)) {
    const mark = markOf(`answer ${fixes[0]?.id}`);
    const authors = answers.filter(({ body }) => body.startsWith(mark)).map(({ author }) => author);
    if (await includesMuster(authors, pull, repo, github)) continue;
    const body = [
      mark,
      ...[...groupBy(fixes, ({ cardId }) => cardId)].map(([cardId, own]) => describeFix(cardId, own, saved, call)),
    ].join("\n\n");
    if (thread === null) {
      await github.request("POST /repos/{owner}/{repo}/issues/{issue_number}/comments", {
        ...repo,
        issue_number: known.number,
        body,
      });
    } else {
      // Its thread may have been deleted.
      const route: string = "POST /repos/{owner}/{repo}/pulls/{pull_number}/comments";
      await github
        .request(route, { ...repo, pull_number: known.number, in_reply_to: thread, body })
        .catch(ignoring("missing", "rejected"));
    }
  }
  await amend(saved, { round: null }, call);
}

/** Muster writes as whoever opened the pull request or, once its token has been changed, as someone else who may write. */
async function includesMuster(authors: Remark["author"][], pull: Pull, repo: Repo, github: GitHub): Promise<boolean> {
  for (const author of authors)
    if (author?.login === pull.user.login || (await github.mayWrite(repo, author))) return true;
  return false;
}

/** The worker's words are quoted as a claim. Muster states only what it observed. */
function describeFix(cardId: string, fixes: Fix[], { pushed }: PullRequest, { store }: Call): string {
  const subjects = [...new Set(fixes.map(({ subject }) => plain(subject, 100)))];
  const opening = fixes[0]?.thread === null ? `${list(subjects, 10)}: ` : "";
  const card = store.cards.find(cardId);
  if (card?.status !== "done") return `${opening}Muster's card for this was cancelled, so nothing has changed.`;
  const candidate = store.commits.ofCard(cardId);
  const hasChange = candidate !== undefined && candidate.base !== candidate.head && store.commits.wasMerged(cardId);
  const flags = openFlags(card.flags).map(({ kind }) => FLAGS[kind].label.toLowerCase());
  return [
    `${opening}Muster's card ${plain(card.key, 60)} ${hasChange ? `made a change, which is in ${pushed}` : "changed nothing"}.`,
    flags.length > 0 && `It is flagged: ${list(flags, 10)}.`,
    `It says:\n\n> ${plain(store.handoffs.latestOf(cardId)?.summary ?? "", 2000)}`,
  ]
    .filter(Boolean)
    .join(" ");
}
