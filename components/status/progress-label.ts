import {
  Eye,
  FileLock,
  FlaskConical,
  GitMerge,
  GitMergeConflict,
  Hammer,
  HardDrive,
  Inbox,
  MemoryStick,
  Wrench,
} from "lucide-react";
import { STEPS } from "@/lib/board/steps";
import { capitalize } from "@/lib/board/words";
import type { CardView } from "@/lib/contract/views";
import type { Look } from "./looks";

/** With no tone of its own, it has that of the card's status. */
type ProgressLabel = Omit<Look, "tone"> & Partial<Pick<Look, "tone">>;

/** Where a card is on its way to done, when that is anything but its worker's own work. */
export function progressLabelOf({
  status,
  stage,
  step,
  review,
  bestOf,
  waitingOn,
}: CardView): ProgressLabel | undefined {
  if (waitingOn?.kind === "conflict") return { label: "Conflict", icon: GitMergeConflict };
  if (waitingOn?.kind === "conflict_turn") return { label: "Waits its turn to resolve", icon: GitMergeConflict };
  if (waitingOn?.kind === "owns") return { label: "Its files are in use", icon: FileLock };
  if (waitingOn?.kind === "reviews") return { label: "Held for reviews", icon: Inbox };
  if (waitingOn?.kind === "memory") return { label: "Held for memory", icon: MemoryStick };
  if (waitingOn?.kind === "disk") return { label: "Held for disk space", icon: HardDrive };
  if (waitingOn?.kind === "rehearsal") return { label: "Waits for the rehearsal", icon: FlaskConical };
  if (waitingOn?.kind === "rehearsal_failed") return { label: "The rehearsal failed", icon: Wrench, tone: "amber" };
  if (status === "review") return { label: `Awaits your ${bestOf ? "choice" : "review"}`, icon: Eye };
  if (status !== "running" && status !== "queued") return undefined;

  const now = status === "running";
  if (stage === "setup") return { label: "Setting up", icon: Hammer };
  if (step === "work") return undefined;
  const { doing, done } = STEPS[step].words;
  if (step === "review" && bestOf) return { label: `${now ? "Being" : "To be"} judged by ${review}`, icon: Eye };
  if (step === "review") return { label: `${now ? "Under review" : `To be ${done}`} by ${review}`, icon: Eye };
  return { label: now ? capitalize(doing) : `To be ${done}`, icon: step === "merge" ? GitMerge : FlaskConical };
}

export function describeRounds(rounds: number): string {
  return `Sent back ${["once", "twice"][rounds - 1] ?? `${rounds} times`}`;
}
