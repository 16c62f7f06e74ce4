import {
  CalendarClock,
  DatabaseBackup,
  FileText,
  Gauge,
  KeyRound,
  type LucideIcon,
  Network,
  Plug,
  SquareKanban,
  Trash2,
  Webhook,
} from "lucide-react";
import { useMay } from "@/components/data/me";
import type { OperationName } from "@/lib/contract";

export interface Section {
  /** Its address under /settings, which is also its folder in app/settings. */
  slug: string;
  label: string;
  icon: LucideIcon;
  /** A token that may not call this is not shown the section. */
  needs: OperationName;
}

export const SECTIONS = {
  tokens: { slug: "tokens", label: "Tokens", icon: KeyRound, needs: "listTokens" },
  boards: { slug: "boards", label: "Boards", icon: SquareKanban, needs: "changeBoard" },
  limits: { slug: "limits", label: "Limits", icon: Gauge, needs: "setLimits" },
  machines: { slug: "machines", label: "Machines", icon: Network, needs: "setTemporal" },
  plans: { slug: "plans", label: "Saved plans", icon: FileText, needs: "listPlans" },
  schedules: { slug: "schedules", label: "Schedules", icon: CalendarClock, needs: "listSchedules" },
  webhooks: { slug: "webhooks", label: "Webhooks", icon: Webhook, needs: "listWebhooks" },
  upkeep: { slug: "upkeep", label: "Backups, retention", icon: DatabaseBackup, needs: "listBackups" },
  trash: { slug: "trash", label: "Trash", icon: Trash2, needs: "listTrash" },
  mcp: { slug: "mcp", label: "Connect an agent", icon: Plug, needs: "createToken" },
} satisfies Record<string, Section>;

export function useSections(): Section[] {
  const may = useMay();
  return Object.values(SECTIONS).filter(({ needs }) => may(needs));
}
