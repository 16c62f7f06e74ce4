import {
  CircleOff,
  Dices,
  FileWarning,
  FlaskConicalOff,
  History,
  KeyRound,
  type LucideIcon,
  Unplug,
} from "lucide-react";
import { FLAGS, type Flag, type FlagKind } from "@/lib/board/flag";
import type { CardView } from "@/lib/contract/views";

export const FLAG_ICONS: Record<FlagKind, LucideIcon> = {
  tests_changed: FlaskConicalOff,
  no_change: CircleOff,
  secret: KeyRound,
  broken: Unplug,
  flaky: Dices,
  stray: FileWarning,
  outdated: History,
};

export function isGrave({ kind }: Flag): boolean {
  return FLAGS[kind].holdsMerge;
}

/** It is done, and holds its swarm's merge until a person accepts its flags. */
export function awaitsAcceptance({ status, trust }: Pick<CardView, "status"> & Partial<Pick<CardView, "trust">>) {
  return status === "done" && trust === "flagged";
}

/** An approval accepts the card's flags, and must not do so without saying it. */
export function approvalLabel({ trust }: Partial<Pick<CardView, "trust">>): string {
  return trust === "flagged" ? "Approve and accept" : "Approve";
}

/** An approval names the flags that were on screen, so that it cannot accept one that came later. */
export function kindsOf({ flags }: Partial<Pick<CardView, "flags">>): FlagKind[] | undefined {
  return flags && [...new Set(flags.map(({ kind }) => kind))];
}

export function labelsOf(kinds: FlagKind[]): string {
  return [...new Set(kinds)].map((kind) => FLAGS[kind].label).join(", ");
}
