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
export function awaitsAcceptance(card: Pick<CardView, "status"> & Partial<Pick<CardView, "trust" | "role">>) {
  // A candidate is not on the branch, and approving it would choose it.
  return card.status === "done" && card.trust === "flagged" && card.role !== "candidate";
}

/** An approval accepts the card's flags, and must not do so without saying it. */
export function approvalLabel({ trust, bestOf }: Partial<Pick<CardView, "trust" | "bestOf">>): string {
  if (bestOf) return "Choose for me";
  return trust === "flagged" ? "Approve and accept" : "Approve";
}

/** An approval names the flags that were on screen, so that it cannot accept one that came later. */
export function kindsOf({ flags }: Partial<Pick<CardView, "flags">>): FlagKind[] | undefined {
  return flags && [...new Set(flags.map(({ kind }) => kind))];
}

export function labelsOf(kinds: FlagKind[]): string {
  return [...new Set(kinds)].map((kind) => FLAGS[kind].label).join(", ");
}
