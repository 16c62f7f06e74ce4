import type { ReactNode } from "react";
import { ActionButton } from "@/components/actions/perform";
import { inspection } from "@/components/actions/review-actions";
import { SecondThoughtsAbout } from "@/components/review/second-thoughts";
import type { CardView } from "@/lib/contract/views";
import { AcceptButton } from "./accept";

/** What settles a done card's flags, and the way to its diff if it has one. Its children stand beside its buttons. */
export function Settle({ card, children }: { card: CardView; children?: ReactNode }) {
  const { id, flags } = card;
  return (
    <div className="flex flex-wrap items-center gap-2 pt-0.5 text-ink empty:hidden">
      <AcceptButton card={card} />
      {flags.every(({ kind }) => kind !== "no_change") && <ActionButton action={inspection(id)} />}
      <SecondThoughtsAbout id={id} />
      {children}
      {flags.some(({ kind }) => kind === "broken") && (
        <p className="text-sm text-soft">It is accepted for every card with this check.</p>
      )}
    </div>
  );
}
