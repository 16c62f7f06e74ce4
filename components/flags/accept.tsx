import { Check } from "lucide-react";
import type { ReactNode } from "react";
import { Allowed } from "@/components/actions/allowed";
import { ActionButton } from "@/components/actions/perform";
import { inspection } from "@/components/actions/review-actions";
import { useVerb } from "@/components/data/verbs";
import { Button } from "@/components/ui/button";
import type { Flag } from "@/lib/board/flag";

export function AcceptButton({ cardId, onAccepted }: { cardId: string; onAccepted?: () => void }) {
  const { mutate, isPending } = useVerb(onAccepted);
  return (
    <Allowed to="approveCard">
      <Button
        variant="primary"
        icon={Check}
        disabled={isPending}
        // The first click of a double click may have put the next card's flags under the pointer.
        onClick={({ detail }) => detail < 2 && mutate({ name: "approveCard", input: { id: cardId } })}
      >
        Accept
      </Button>
    </Allowed>
  );
}

/** What settles a done card's flags, and the way to its diff if it has one. Its children stand beside its buttons. */
export function Settle({ cardId, flags, children }: { cardId: string; flags: Flag[]; children?: ReactNode }) {
  return (
    <div className="flex flex-wrap items-center gap-2 pt-0.5 text-ink empty:hidden">
      <AcceptButton cardId={cardId} />
      {flags.every(({ kind }) => kind !== "no_change") && <ActionButton action={inspection(cardId)} />}
      {children}
      {flags.some(({ kind }) => kind === "broken") && (
        <p className="text-sm text-soft">It is accepted for every card with this check.</p>
      )}
    </div>
  );
}
