import { undoingDrop } from "@/components/actions/drop-actions";
import { ActionButton } from "@/components/actions/perform";
import { openCard } from "@/components/navigation/params";
import { Part, Rows } from "@/components/report/part";
import { LOOKS, shownStatus } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { openingLine } from "@/components/ui/text";
import type { CardView } from "@/lib/contract/views";

/** Cards that have no result to read. */
export function LeftAside({ cards, ...heading }: { title: string; note: string; cards: CardView[] }) {
  if (cards.length === 0) return null;
  return (
    <Part {...heading} amount={cards.length}>
      <Rows items={cards}>
        {(card) => (
          <li key={card.id} className="relative flex items-center gap-3 px-3 py-2.5 hover:bg-hover md:px-4">
            <span className="grid w-4 shrink-0 place-items-center">
              <StatusIcon status={shownStatus(card)} decorative />
            </span>
            <div className="min-w-0 flex-1">
              <button
                type="button"
                className="wrap-anywhere rounded text-left font-medium text-soft after:absolute after:inset-0"
                onClick={() => openCard(card.id)}
              >
                {card.title}
              </button>
              <p className="wrap-anywhere line-clamp-2 text-faint text-sm">
                {openingLine(card.waitingOn?.text ?? card.error ?? LOOKS[card.status].label)}
              </p>
            </div>
            {card.dropped && (
              <ActionButton action={undoingDrop(card.id)} className="relative">
                Undo
              </ActionButton>
            )}
          </li>
        )}
      </Rows>
    </Part>
  );
}
