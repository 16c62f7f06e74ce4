import type { ReactNode } from "react";
import { Allowed } from "@/components/actions/allowed";
import { OwnersToDo } from "@/components/actions/unblock";
import { useWaitingCard } from "@/components/data/changes";
import { FlagList } from "@/components/flags/flag-list";
import { Settle } from "@/components/flags/settle";

/** A done card's flags, to be accepted in place. Its children stand beside its buttons. */
export function FlagNeed({ cardId, children }: { cardId: string; children: ReactNode }) {
  const { data: card, error } = useWaitingCard(cardId);
  if (!card) return <p className="min-h-24 text-faint">{error?.message ?? "Reading…"}</p>;
  return (
    <>
      <FlagList flags={card.flags} />
      <Allowed to="approveCard" otherwise={<OwnersToDo>{children}</OwnersToDo>}>
        <Settle card={card}>{children}</Settle>
      </Allowed>
    </>
  );
}
