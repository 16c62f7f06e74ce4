import type { ReactNode } from "react";
import { awaitsAcceptance, isGrave } from "@/components/status/flags";
import { groupBy } from "@/lib/board/lists";
import { count } from "@/lib/board/words";
import { withOwnFlags } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";
import { FlagList } from "./flag-list";
import { Settle } from "./settle";

/** A flagged card, and the others whose flags go when its own are accepted. */
interface Doubt {
  card: CardView;
  others: number;
}

/** A check that is broken for many cards is one thing to see to. */
export function doubtsAmong(cards: CardView[]): Doubt[] {
  const groups = groupBy(withOwnFlags(cards).filter(awaitsAcceptance), ({ id, flags }) => {
    const grave = flags.filter(isGrave);
    return grave.every(({ kind }) => kind === "broken") ? grave.map(({ text }) => text).join() : id;
  });
  return [...groups.values()].flatMap(([card, ...others]) => (card ? { card, others: others.length } : []));
}

/** Its children stand beside its buttons. */
export function FlaggedCard({ doubt: { card, others }, children }: { doubt: Doubt; children?: ReactNode }) {
  return (
    <li className="space-y-2 p-3 md:px-4">
      <h3 className="wrap-anywhere font-semibold">
        {card.title}
        {others > 0 && <span className="font-normal text-faint"> and {count(others, "other card")}</span>}
      </h3>
      <FlagList flags={card.flags.filter(isGrave)} />
      <Settle card={card}>{children}</Settle>
    </li>
  );
}
