import type { PullRequestView, RemoteCheck } from "../../board/github";
import { capitalize, list } from "../../board/words";
import { describeRound, REVIEW_WORDS, whyDraft } from "../../contract/pull-request-words";
import type { SwarmResult } from "../../contract/views";
import { oneLine } from "../terminal";

const MARKS: Record<RemoteCheck["state"], string> = { passed: "✓", failed: "✗", pending: "●", skipped: "–" };

/** A swarm's pull request, one fact to a line. */
export function describePullRequest(swarm: SwarmResult): string | undefined {
  const pull = swarm.pullRequest;
  if (!pull) return undefined;
  const { repo, number, state, base, url, checks, reviews, fixing, held, problem, followed } = pull;
  const round = describeRound(pull);
  const whileOpen = [
    describeCloses(pull),
    describeDraft(pull, swarm),
    ...checks.map((check) => `${MARKS[check.state]} ${check.name}: ${check.state}`),
    ...reviews.map((review) => `${review.author} ${REVIEW_WORDS[review.state]}.`),
    round && `${capitalize(round)} ${fixing ? "is under way. Its fixes will be pushed" : "is over"}.`,
    held && `Held: ${held}`,
    problem && `The last look at it failed: ${problem}`,
    !followed && swarm.shelvedAt === null && "This may be out of date: it is followed only while `muster serve` runs.",
  ];
  const standing = { open: `is open, into ${base}`, merged: `was merged into ${base}`, closed: "was closed" }[state];
  return [`${repo}#${number} ${standing}: ${url}`, ...(state === "open" ? whileOpen : [])]
    .flatMap((line) => (line ? oneLine(line) : []))
    .join("\n");
}

export function describeCloses({ closes }: PullRequestView): string | undefined {
  const issues = closes.map((number) => `#${number}`);
  return issues.length > 0 ? `Merging it closes ${list(issues, 10)}.` : undefined;
}

export function describeDraft({ draft, behind }: PullRequestView, swarm: SwarmResult): string | undefined {
  if (!draft) return undefined;
  const reason = whyDraft(swarm);
  if (reason) return `It is a draft, because ${reason}.`;
  return behind ? "It is a draft." : `It is a draft. \`muster pr ${swarm.id} --no-draft\` marks it ready for review.`;
}
