import {
  Bot,
  CalendarClock,
  Cog,
  Eye,
  FlaskConical,
  GitPullRequest,
  type LucideIcon,
  RadioTower,
  UserRound,
} from "lucide-react";
import type { Actor } from "@/lib/board/event";

export const ROLE_LOOKS: Record<Actor["role"], { label: string; icon: LucideIcon }> = {
  owner: { label: "Owner", icon: UserRound },
  reviewer: { label: "Reviewer", icon: Eye },
  agent: { label: "Agent", icon: Bot },
  worker: { label: "Worker", icon: RadioTower },
  run: { label: "Card", icon: Bot },
  schedule: { label: "Schedule", icon: CalendarClock },
  experiment: { label: "Experiment", icon: FlaskConical },
  github: { label: "Pull request", icon: GitPullRequest },
  dispatcher: { label: "Dispatcher", icon: Cog },
};
