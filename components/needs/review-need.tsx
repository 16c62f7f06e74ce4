import type { ReactNode } from "react";
import { Allowed } from "@/components/actions/allowed";
import { usePerform } from "@/components/actions/perform";
import { inspection } from "@/components/actions/review-actions";
import { OwnersToDo } from "@/components/actions/unblock";
import { useWaitingCard } from "@/components/data/changes";
import { CardFlags } from "@/components/flags/card-flags";
import { Changes } from "@/components/review/changes";
import { SecondThoughts } from "@/components/review/second-thoughts";
import { Submission } from "@/components/review/submission";
import { VerdictForm } from "@/components/review/verdict-form";

/** A whole review in place. Its children stand beside its buttons. */
export function ReviewNeed({ cardId, children }: { cardId: string; children: ReactNode }) {
  const perform = usePerform();
  const { data: card, error } = useWaitingCard(cardId);
  if (!card) return <p className="min-h-24 text-faint">{error?.message ?? "Reading…"}</p>;
  return (
    <div className="space-y-2.5">
      <CardFlags card={card} />
      <Submission card={card} />
      {card.branch && <Changes card={card} rowsAtFirst={6} />}
      <Allowed to="approveCard" otherwise={<OwnersToDo>{children}</OwnersToDo>}>
        <VerdictForm card={card} onLook={() => perform(inspection(cardId))}>
          <SecondThoughts card={card} />
          {children}
        </VerdictForm>
      </Allowed>
    </div>
  );
}
