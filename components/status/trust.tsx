import clsx from "clsx";
import { Check, Flag, ShieldCheck, ShieldOff } from "lucide-react";
import type { Verification } from "@/lib/board/verification";
import type { CardView } from "@/lib/contract/views";
import { labelsOf } from "./flags";

export const VERIFICATION_WORDS: Record<Verification["kind"], { passed: string; failed: string }> = {
  owns: { passed: "Kept to its files", failed: "Changed others’ files" },
  protect: { passed: "Left protected files alone", failed: "Changed protected files" },
  output: { passed: "Data fits", failed: "Data does not fit" },
  check: { passed: "Check passed", failed: "Check failed" },
  review: { passed: "Approved", failed: "Changes requested" },
  merged: { passed: "Passed after merging", failed: "Failed after merging" },
};

const UNVERIFIED = "This result has passed no test: it is the worker’s own word.";

const TRUST_LOOKS = {
  verified: { label: "Verified", icon: ShieldCheck, style: "font-medium text-green" },
  flagged: { label: "Flagged", icon: Flag, style: "font-medium text-amber" },
  unverified: { label: "Unverified", icon: ShieldOff, style: "text-faint" },
};

interface TrustMarkProps {
  card: CardView;
  /** Only its icon shows. */
  compact?: boolean;
  className?: string;
}

/** Whether a result is more than its worker's word. Before the card is done, only a doubt is worth telling. */
export function TrustMark({ card, compact, className }: TrustMarkProps) {
  const { status, trust } = card;
  if (!trust || !(status === "done" || (status === "review" && trust === "flagged"))) return null;
  const { label, icon: Icon, style } = TRUST_LOOKS[trust];
  return (
    <span title={groundsOf(card)} className={clsx("relative flex shrink-0 items-center gap-1", style, className)}>
      <Icon className="size-3" />
      <span className={clsx(compact && "sr-only")}>{label}</span>
    </span>
  );
}

function groundsOf({ trust, flags, verifiedBy }: CardView): string {
  if (trust === "flagged") return labelsOf(flags.map(({ kind }) => kind));
  return verifiedBy.map((kind) => VERIFICATION_WORDS[kind].passed).join(", ") || UNVERIFIED;
}

/** The same, spelled out. Flags have a place of their own, above the result. */
export function Passed({ card: { trust, verifiedBy } }: { card: CardView }) {
  if (trust === "unverified") {
    return (
      <p className="flex gap-1.5 text-sm text-soft">
        <ShieldOff className="mt-px text-faint" />
        {UNVERIFIED}
      </p>
    );
  }
  if (trust !== "verified") return null;
  return (
    <ul aria-label="It has passed" className="flex flex-wrap gap-x-3 gap-y-1 font-medium text-green text-sm">
      {verifiedBy.map((kind) => (
        <li key={kind} className="flex items-center gap-1">
          <Check strokeWidth={2.5} />
          {VERIFICATION_WORDS[kind].passed}
        </li>
      ))}
    </ul>
  );
}
