import {
  CircleCheck,
  CircleDotDashed,
  CircleSlash,
  CircleX,
  FileDiff,
  GitMerge,
  GitPullRequest,
  GitPullRequestClosed,
  GitPullRequestDraft,
  MessageSquare,
  ThumbsUp,
} from "lucide-react";
import type { Look } from "@/components/status/looks";
import type { PullRequestView, RemoteCheck, RemoteReview } from "@/lib/board/github";

const STATE_LOOKS: Record<PullRequestView["state"] | "draft", Look> = {
  open: { label: "Open", icon: GitPullRequest, tone: "green" },
  draft: { label: "Draft", icon: GitPullRequestDraft, tone: "neutral" },
  merged: { label: "Merged", icon: GitMerge, tone: "violet" },
  closed: { label: "Closed", icon: GitPullRequestClosed, tone: "red" },
};

export const CHECK_LOOKS: Record<RemoteCheck["state"], Look> = {
  failed: { label: "Failed", icon: CircleX, tone: "red" },
  pending: { label: "Pending", icon: CircleDotDashed, tone: "blue" },
  passed: { label: "Passed", icon: CircleCheck, tone: "green" },
  skipped: { label: "Skipped", icon: CircleSlash, tone: "neutral" },
};

export const REVIEW_LOOKS: Record<RemoteReview["state"], Look> = {
  changes_requested: { label: "Changes requested", icon: FileDiff, tone: "amber" },
  approved: { label: "Approved", icon: ThumbsUp, tone: "green" },
  commented: { label: "Commented", icon: MessageSquare, tone: "neutral" },
};

export function lookOf({ state, draft }: PullRequestView): Look {
  return STATE_LOOKS[state === "open" && draft ? "draft" : state];
}

/** In the order of a table of looks, which has the most pressing state first. */
export function worstFirst<Item extends { state: string }>(items: Item[], looks: Record<Item["state"], Look>): Item[] {
  return Object.keys(looks).flatMap((state) => items.filter((item) => item.state === state));
}
