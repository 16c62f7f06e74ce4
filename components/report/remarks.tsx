import { FlagText } from "@/components/flags/flag-list";
import { openCard } from "@/components/navigation/params";
import type { FlagKind } from "@/lib/board/flag";
import type { CardView } from "@/lib/contract/views";
import { Part, Rows } from "./part";

interface RemarksProps {
  title: string;
  note: string;
  kind: FlagKind;
  cards: CardView[];
}

/** The flags of one kind that hold nothing up, each with its card. */
export function Remarks({ kind, cards, ...heading }: RemarksProps) {
  const remarks = cards.flatMap((card) => card.flags.flatMap((flag) => (flag.kind === kind ? { card, flag } : [])));
  if (remarks.length === 0) return null;
  return (
    <Part {...heading} amount={remarks.length}>
      <Rows items={remarks}>
        {({ card, flag }) => (
          <li key={`${card.id} ${flag.text}`} className="space-y-0.5 px-3 py-2.5 text-soft md:px-4">
            <button
              type="button"
              className="wrap-anywhere text-left font-medium text-ink hover:underline"
              onClick={() => openCard(card.id)}
            >
              {card.title}
            </button>
            <FlagText flag={flag} />
          </li>
        )}
      </Rows>
    </Part>
  );
}
