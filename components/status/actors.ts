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

/** Those whose names are ids, or say nothing. */
const UNNAMED: Partial<Record<Actor["role"], string>> = {
  run: "a card",
  experiment: "an experiment",
  github: "the pull request",
  dispatcher: "Muster",
};

/** "you", "the owner" or "the reviewer ana". */
export function describeActor({ role, name }: Actor, me: Actor | undefined): string {
  if (role === me?.role && name === me.name) return "you";
  return UNNAMED[role] ?? (name === role ? `the ${role}` : `the ${role} ${name}`);
}
