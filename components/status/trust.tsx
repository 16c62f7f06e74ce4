import clsx from "clsx";
import { Check, ShieldCheck, ShieldOff } from "lucide-react";
import type { Verification } from "@/lib/board/verification";
import type { CardView } from "@/lib/contract/views";

export const VERIFICATION_WORDS: Record<Verification["kind"], { passed: string; failed: string }> = {
  owns: { passed: "Kept to its files", failed: "Changed others’ files" },
  protect: { passed: "Left protected files alone", failed: "Changed protected files" },
  output: { passed: "Data fits", failed: "Data does not fit" },
  check: { passed: "Check passed", failed: "Check failed" },
  review: { passed: "Approved", failed: "Changes requested" },
  merged: { passed: "Passed after merging", failed: "Failed after merging" },
};

const UNVERIFIED = "This result has passed no test: it is the worker’s own word.";

/** Whether a result is more than its worker's word. */
export function TrustMark({ card: { verifiedBy } }: { card: CardView }) {
  const passed = verifiedBy.map((kind) => VERIFICATION_WORDS[kind].passed).join(", ");
  const Icon = passed ? ShieldCheck : ShieldOff;
  return (
    <span
      title={passed || UNVERIFIED}
      className={clsx("ml-auto flex shrink-0 items-center gap-1", passed && "font-medium text-green")}
    >
      <Icon className="size-3" />
      {passed ? "Verified" : "Unverified"}
    </span>
  );
}

/** The same, spelled out. */
export function Passed({ card: { verifiedBy } }: { card: CardView }) {
  if (verifiedBy.length === 0) {
    return (
      <p className="flex gap-1.5 text-sm text-soft">
        <ShieldOff className="mt-px text-faint" />
        {UNVERIFIED}
      </p>
    );
  }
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
