import { BookmarkPlus, FileOutput, Repeat } from "lucide-react";
import type { OverlayProps } from "@/components/navigation/overlays";
import type { SwarmResult } from "@/lib/contract/views";

export interface ReuseProps extends OverlayProps {
  swarm: SwarmResult;
}

/** What can be made of any swarm, and the overlay that makes it. */
export const REUSES = [
  { overlay: "rerun", label: "Run again", icon: Repeat },
  { overlay: "exportPlan", label: "Export", icon: FileOutput },
  { overlay: "saveTemplate", label: "Save as a template", icon: BookmarkPlus },
] as const;
