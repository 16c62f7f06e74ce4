import { GitMerge, GitPullRequest, GitPullRequestClosed, Hand, Repeat } from "lucide-react";
import type { Look } from "@/components/status/looks";
import type { Actor, Event } from "@/lib/board/event";
import { MOST_ROUNDS } from "@/lib/board/github";

/** What an event says of a swarm's pull request. */
export function tellOfPullRequest(data: Event["data"], actor: Actor): Omit<Look, "label"> & { words: string } {
  const pull = `pull request #${data.number}`;
  if (data.state === "merged") return { icon: GitMerge, words: `had ${pull} merged`, tone: "violet" };
  if (data.state === "closed") return { icon: GitPullRequestClosed, words: `had ${pull} closed`, tone: "neutral" };
  if (data.held) return { icon: Hand, words: `has ${pull} held for a person`, tone: "amber" };
  if (actor.role !== "github") return { icon: GitPullRequest, words: `was pushed to ${pull}`, tone: "green" };
  return { icon: Repeat, words: `began round ${data.rounds} of ${MOST_ROUNDS} of fixes for ${pull}`, tone: "neutral" };
}

/** Each change to a pull request is an event, down to a check that starts. This keeps those worth a line. Newest first. */
export function withoutSmallNews(events: Event[]): Event[] {
  const own = events.filter(({ type }) => type === "swarm.pull_request");
  const small = new Set(
    own.filter(({ data, actor }, index) => {
      const gain = Number(data.rounds) - Number(own[index + 1]?.data.rounds ?? data.rounds);
      // A person who lets it go on makes a second event, which sets the rounds back.
      return data.state === "open" && !data.held && (actor.role === "github" ? gain <= 0 : gain < 0);
    }),
  );
  return events.filter((event) => !small.has(event));
}
