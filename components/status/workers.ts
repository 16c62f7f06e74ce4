import { Bot, type LucideIcon, RadioTower, Terminal } from "lucide-react";
import type { Profile } from "@/lib/board/profile";

export const WORKER_ICONS: Record<Profile["kind"], LucideIcon> = {
  command: Terminal,
  model: Bot,
  acp: Bot,
  external: RadioTower,
};
