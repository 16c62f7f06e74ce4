import {
  Eye,
  Flag,
  GitMergeConflict,
  GitPullRequest,
  Lock,
  Moon,
  ShieldQuestionMark,
  Wallet,
  Wrench,
} from "lucide-react";
import type { Need } from "@/lib/contract/need";
import type { CardView } from "@/lib/contract/views";
import { LOOKS, type Look } from "./looks";

/** One word and one icon for each thing that a person can be needed for. */
export const NEED_LOOKS: Record<Need["kind"] | "cancelled", Look> = {
  flag: { label: "Flagged", icon: Flag, tone: "amber" },
  rehearsal: { label: "Failed rehearsal", icon: Wrench, tone: "amber" },
  gate: { label: "Approval", icon: Lock, tone: "amber" },
  question: { ...LOOKS.blocked, label: "Question" },
  permission: { label: "Permission", icon: ShieldQuestionMark, tone: "amber" },
  budget: { label: "Spent budget", icon: Wallet, tone: "amber" },
  attention: { label: "Problem", icon: Wrench, tone: "amber" },
  profile: { label: "Resting profile", icon: Moon, tone: "amber" },
  review: { label: "Review", icon: Eye, tone: "violet" },
  conflict: { label: "Conflict", icon: GitMergeConflict, tone: "amber" },
  failure: { ...LOOKS.failed, label: "Failure" },
  cancelled: { ...LOOKS.stopped, label: "Cancelled card" },
  draft: LOOKS.draft,
  pull_request: { label: "Pull request", icon: GitPullRequest, tone: "amber" },
};

/** What a blocked card asks of a person. A budget with no card is the swarm's. */
export type Block = { text: string; swarmId: string } & (
  | { kind: "question" | "permission" | "attention" | "conflict"; cardId: string }
  | { kind: "budget"; cardId: string | null }
);

export function blockOfCard({ id, swarmId, status, waitingOn }: CardView): Block | undefined {
  if (status !== "blocked" || !waitingOn) return undefined;
  const { kind, text, cardId = null } = waitingOn;
  if (kind === "budget") return { kind, text, swarmId, cardId };
  const named = kind === "permission" || kind === "attention" || kind === "conflict";
  return { kind: named ? kind : "question", text, swarmId, cardId: id };
}

export function blockOfNeed({ kind, text, cardId, swarm: { id: swarmId } }: Need): Block | undefined {
  if (kind === "budget") return { kind, text, swarmId, cardId };
  const blocks = kind === "question" || kind === "permission" || kind === "attention" || kind === "conflict";
  return blocks && cardId ? { kind, text, swarmId, cardId } : undefined;
}
