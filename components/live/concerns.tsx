import clsx from "clsx";
import { Flame, Hourglass, Repeat } from "lucide-react";
import { createContext } from "react";
import type { Look } from "@/components/status/looks";
import { TONES } from "@/components/ui/tone";
import type { Concern } from "@/lib/contract/live";

export const CONCERN_LOOKS: Record<Concern["kind"], Look> = {
  looping: { label: "Looping", icon: Repeat, tone: "red" },
  silent: { label: "Silent", icon: Hourglass, tone: "amber" },
  costly: { label: "Costly", icon: Flame, tone: "violet" },
};

/** By card. */
export const ConcernsContext = createContext<Record<string, Concern[]>>({});

export function ConcernMark({ concern: { kind, text }, compact }: { concern: Concern; compact?: boolean }) {
  const { label, icon: Icon, tone } = CONCERN_LOOKS[kind];
  return (
    <span title={text} className={clsx("relative inline-flex shrink-0 items-center gap-1 font-medium", TONES[tone])}>
      <Icon className="size-3" />
      <span className={clsx(compact && "sr-only")}>{label}</span>
    </span>
  );
}
