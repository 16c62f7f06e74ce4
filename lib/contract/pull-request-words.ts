import { MOST_ROUNDS, type PullRequestView, type RemoteCheck, type RemoteReview } from "../board/github";
import { isSettled } from "../board/swarm";
import { count } from "../board/words";
import type { SwarmResult } from "./views";

/* What the terminal and the web app both say of a pull request. */

export const REVIEW_WORDS: Record<RemoteReview["state"], string> = {
  changes_requested: "asked for changes",
  approved: "approved",
  commented: "commented",
};

/** Sums up the checks: their worst state, and a text such as "1 of 3 checks failed". */
export function sumOfChecks(checks: RemoteCheck[]): { state: RemoteCheck["state"]; text: string } | undefined {
  const ran = checks.filter(({ state }) => state !== "skipped");
  const states = ["failed", "pending", "passed"] as const;
  const state = states.find((each) => ran.some((check) => check.state === each));
  if (!state) return undefined;
  const amount = ran.filter((check) => check.state === state).length;
  return { state, text: `${amount < ran.length ? `${amount} of ` : ""}${count(ran.length, "check")} ${state}` };
}

export function describeRound({ rounds }: PullRequestView): string | undefined {
  return rounds > 0 ? `round ${rounds} of ${MOST_ROUNDS}` : undefined;
}

/** Why its pull request is a draft whatever a person asks for. It ends a sentence. */
export function whyDraft({ flagged, status }: SwarmResult): string | undefined {
  if (flagged > 0) return `${count(flagged, "card")} ${flagged === 1 ? "is" : "are"} flagged`;
  return isSettled(status) ? undefined : "the swarm has not finished";
}
