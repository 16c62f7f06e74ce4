import clsx from "clsx";
import { ChevronDown, Layers } from "lucide-react";
import { useState } from "react";
import { shownStatus } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { fullTitleOf } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import type { Mention, Party } from "./parties";

/** Goes to a card's entry or, with `toPhase`, to the heading of its phase. */
export type Jump = (card: CardView, toPhase?: boolean) => void;

const NAMES_AT_ONCE = 6;
const NAME =
  "flex h-5.5 pointer-coarse:h-8 min-w-0 max-w-full items-center gap-1.5 rounded px-1 text-soft hover:bg-hover hover:text-ink";
/** A doubt travels with a handoff, so it is marked only among the sources. */
const DOUBT = "not-in-data-sources:hidden";

interface PartyListProps {
  parties: Party[];
  side: "sources" | "receivers";
  /** What a wide screen says if there is nobody. */
  otherwise: string;
  jump: Jump;
}

export function PartyList({ parties, side, otherwise, jump }: PartyListProps) {
  const isSources = side === "sources";
  const place = isSources ? "pb-0.5" : "col-start-5 pt-0.5 @4xl:pt-0";
  if (parties.length === 0) {
    return <p className={clsx(place, "mt-2.5 hidden truncate px-1 text-faint text-sm @4xl:block")}>{otherwise}</p>;
  }
  return (
    <dl data-sources={isSources || undefined} className={clsx("min-w-0 text-sm @4xl:space-y-1", place)}>
      {parties.map(({ label, mentions }) => (
        <div key={label} className="flex @4xl:flex-col">
          <dt className="shrink-0 px-1 text-faint text-xs leading-5.5 pointer-coarse:leading-8 @4xl:leading-4">
            {label}
          </dt>
          <dd className="flex min-w-0 flex-wrap items-start @4xl:flex-col @4xl:flex-nowrap">
            <Mentions mentions={mentions} jump={jump} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function Mentions({ mentions, jump }: { mentions: Mention[]; jump: Jump }) {
  const [shown, setShown] = useState(NAMES_AT_ONCE);
  return (
    <>
      {mentions
        .slice(0, shown)
        .map((each) =>
          "cards" in each ? (
            <Many key={`of ${each.cards[0]?.id}`} {...each} jump={jump} />
          ) : (
            <One key={each.id} card={each} jump={jump} />
          ),
        )}
      {mentions.length > shown && (
        <button type="button" className={NAME} onClick={() => setShown(shown * 4)}>
          and {(mentions.length - shown).toLocaleString("en")} more
        </button>
      )}
    </>
  );
}

function One({ card, jump }: { card: CardView; jump: Jump }) {
  const title = fullTitleOf(card);
  return (
    <button type="button" title={title} className={NAME} onClick={() => jump(card)}>
      <StatusIcon status={shownStatus(card)} />
      <span className="truncate">{title}</span>
      {card.trust === "flagged" && <TrustMark card={card} compact className={DOUBT} />}
    </button>
  );
}

/** All of a phase or a family stand together in the list, so their name leads there. A part has to be spelled out. */
function Many({ name, cards, whole, jump }: Exclude<Mention, CardView> & { jump: Jump }) {
  const [open, setOpen] = useState(false);
  const [first] = cards;
  const flagged = cards.find(({ trust }) => trust === "flagged");
  return (
    <>
      <button
        type="button"
        title={name}
        aria-expanded={whole ? undefined : open}
        className={NAME}
        onClick={() => (whole && first ? jump(first, first.parentId === null) : setOpen(!open))}
      >
        <Layers className="text-faint" />
        <span className="truncate">{name}</span>
        {flagged && <TrustMark card={flagged} compact className={DOUBT} />}
        {!whole && <ChevronDown className={clsx("size-3 text-faint", open && "rotate-180")} />}
      </button>
      {open && !whole && <Mentions mentions={cards} jump={jump} />}
    </>
  );
}
