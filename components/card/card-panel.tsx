import { X } from "lucide-react";
import { useEffect, useRef } from "react";
import { useCard } from "@/components/data/cards";
import { Unloaded } from "@/components/navigation/page";
import { setParam } from "@/components/navigation/params";
import { shownStatus } from "@/components/status/looks";
import { StatusBadge } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { Button } from "@/components/ui/button";
import { useShortcut } from "@/components/ui/use-shortcut";
import { CardDetails } from "./card-details";
import { EditButton } from "./edit-button";

const close = () => setParam("card", null);

/** Not modal: the board beside it stays live, and clicking another card shows that one. */
export function CardPanel({ id }: { id: string }) {
  const { data: card, error } = useCard(id);
  const panel = useRef<HTMLElement>(null);
  useEffect(() => panel.current?.focus({ preventScroll: true }), []);
  useShortcut("escape", close);

  return (
    <aside
      ref={panel}
      aria-label="Card"
      tabIndex={-1}
      className="absolute inset-y-0 right-0 z-30 flex w-full animate-slide-in flex-col bg-raised shadow-float outline-none sm:top-12 sm:w-[min(520px,100%)] sm:border-l 2xl:w-160"
    >
      <div className="flex h-12 shrink-0 items-center gap-2.5 border-b pr-2.5 pl-5">
        {card && <StatusBadge status={shownStatus(card)} />}
        {card && <TrustMark card={card} className="text-sm" />}
        <span className="mr-auto truncate font-mono text-faint text-sm">{card?.key !== card?.id && card?.key}</span>
        {card && <EditButton key={card.id} card={card} />}
        <Button variant="quiet" icon={X} shortcut="Esc" aria-label="Close the card" onClick={close} />
      </div>
      {card ? <CardDetails key={card.id} card={card} /> : <Unloaded what="this card" error={error} />}
    </aside>
  );
}
