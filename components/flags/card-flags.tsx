import clsx from "clsx";
import type { ReactNode } from "react";
import { TINTED } from "@/components/ui/callout";
import { TONES } from "@/components/ui/tone";
import type { CardView } from "@/lib/contract/views";
import { FlagList } from "./flag-list";

/** The doubts about a card, to be read before its worker's own account. Its children follow them. */
export function CardFlags({ card, children }: { card: CardView; children?: ReactNode }) {
  const { flags, trust } = card;
  if (flags.length === 0 || card.dropped) return null;
  const consequence = trust === "flagged" && consequenceFor(card);
  return (
    <section
      aria-label="Flags"
      className={clsx(TINTED, "space-y-2.5", TONES[trust === "flagged" ? "amber" : "neutral"])}
    >
      <FlagList flags={flags} />
      {consequence && <p className="text-sm text-soft">{consequence}</p>}
      {children}
    </section>
  );
}

function consequenceFor({ status, role }: CardView): string | undefined {
  if (role === "candidate" || role === "runner_up") return "If it wins, the merge waits until this is accepted.";
  if (status === "review") return "Approving the card accepts this too.";
  return status === "done" ? "The merge waits until this is accepted." : undefined;
}
