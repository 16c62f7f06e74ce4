import { Eye, FileLock, FlaskConical, GitMerge, GitMergeConflict, Hammer, Inbox, type LucideIcon } from "lucide-react";
import type { CardView } from "@/lib/contract/views";

interface Stage {
  label: string;
  icon: LucideIcon;
}

/** Where a card is on its way to done, when that is anything but its worker's own work. */
export function stageOf({ status, stage, step, review, waitingOn }: CardView): Stage | undefined {
  if (waitingOn?.kind === "conflict") return { label: "Conflict", icon: GitMergeConflict };
  if (waitingOn?.kind === "owns") return { label: "Its files are in use", icon: FileLock };
  if (waitingOn?.kind === "reviews") return { label: "Held for reviews", icon: Inbox };
  if (status === "review") return { label: "Awaits your review", icon: Eye };
  if (status !== "running" && status !== "queued") return undefined;

  const now = status === "running";
  if (stage === "setup") return { label: "Setting up", icon: Hammer };
  if (step === "check") return { label: now ? "Checking" : "To be checked", icon: FlaskConical };
  if (step === "review") return { label: `${now ? "Under review" : "To be reviewed"} by ${review}`, icon: Eye };
  return step === "merge" ? { label: now ? "Merging" : "To be merged", icon: GitMerge } : undefined;
}

export function describeRounds(rounds: number): string {
  return `Sent back ${["once", "twice"][rounds - 1] ?? `${rounds} times`}`;
}
