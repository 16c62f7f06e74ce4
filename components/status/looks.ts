import {
  Award,
  Circle,
  CircleAlert,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleMinus,
  CirclePause,
  CircleQuestionMark,
  CircleSlash,
  CircleX,
  createLucideIcon,
  Eye,
  type LucideIcon,
  Trophy,
} from "lucide-react";
import type { Tone } from "@/components/ui/tone";
import type { Role } from "@/lib/board/fan-out";
import type { SwarmStanding } from "@/lib/board/swarm";
import type { CardStatus } from "@/lib/board/transitions";
import { type Placing, placingOf } from "@/lib/contract/fan-out";

export type AnyStatus = Placing | CardStatus | SwarmStanding | "dropped";

export interface Look {
  label: string;
  icon: LucideIcon;
  tone: Tone;
}

const CircleHalf = createLucideIcon("circle-half", [
  ["circle", { key: "ring", cx: "12", cy: "12", r: "10" }],
  ["path", { key: "half", d: "M12 9a3 3 0 0 1 0 6", strokeWidth: "6", strokeLinecap: "butt" }],
]);

/** One word, one icon and one colour for each status, wherever it appears. */
export const LOOKS: Record<AnyStatus, Look> = {
  draft: { label: "Draft", icon: CircleDashed, tone: "neutral" },
  queued: { label: "Queued", icon: Circle, tone: "neutral" },
  running: { label: "Running", icon: CircleHalf, tone: "blue" },
  paused: { label: "Paused", icon: CirclePause, tone: "neutral" },
  needs_you: { label: "Needs you", icon: CircleAlert, tone: "amber" },
  blocked: { label: "Blocked", icon: CircleQuestionMark, tone: "amber" },
  review: { label: "In review", icon: Eye, tone: "violet" },
  done: { label: "Done", icon: CircleCheck, tone: "green" },
  failed: { label: "Failed", icon: CircleX, tone: "red" },
  cancelled: { label: "Cancelled", icon: CircleSlash, tone: "neutral" },
  stopped: { label: "Stopped", icon: CircleSlash, tone: "amber" },
  dropped: { label: "Dropped", icon: CircleMinus, tone: "neutral" },
  winner: { label: "Winner", icon: Trophy, tone: "green" },
  finalist: { label: "Passed", icon: CircleDot, tone: "violet" },
  runner_up: { label: "Runner-up", icon: Award, tone: "neutral" },
  out: { label: "Out", icon: CircleX, tone: "neutral" },
};

/** To the server a dropped card is a cancelled one. To a person it is a choice that can be undone. */
export function shownStatus(card: {
  status: CardStatus;
  dropped?: boolean;
  role?: Role | null;
}): CardStatus | Placing | "dropped" {
  return card.dropped ? "dropped" : (placingOf(card) ?? card.status);
}
