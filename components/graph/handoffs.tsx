import { Unlink, X } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { HandoffView } from "@/components/card/handoff-view";
import { api } from "@/components/data/api";
import { useCard } from "@/components/data/cards";
import { useVerb } from "@/components/data/verbs";
import { openCard } from "@/components/navigation/params";
import { shownStatus } from "@/components/status/looks";
import { StatusIcon } from "@/components/status/status";
import { Button, IconButton } from "@/components/ui/button";
import { openingLine } from "@/components/ui/text";
import { offerUndo } from "@/components/ui/undo";
import { useShortcut } from "@/components/ui/use-shortcut";
import { count } from "@/lib/board/words";
import type { CardView } from "@/lib/contract/views";
import type { Arrow } from "./layout";
import type { Link } from "./links";
import { useScene } from "./scene";

const MOST_LISTED = 30;

const REASONS = {
  after: null,
  sequence: "They are next to each other in a sequence.",
  barrier: "A barrier: the next phase waits for all of this one.",
};

/** What travels along an arrow. */
export function Handoffs({ arrow, onClose }: { arrow: Arrow; onClose: () => void }) {
  const { cards } = useScene();
  const senders = [...new Set(arrow.from)].flatMap((id) => cards.get(id) ?? []);
  const [only] = senders.length === 1 ? senders : [];
  const [link] = arrow.links.length === 1 ? arrow.links : [];
  useShortcut("escape", onClose);

  return (
    <section
      aria-label="Handoff"
      className="absolute top-3 right-3 z-10 max-h-[calc(100%-24px)] w-[min(360px,100%-24px)] animate-appear space-y-2.5 overflow-y-auto rounded-xl border bg-raised p-3.5 shadow-float"
    >
      <div className="flex items-start gap-2">
        <h2 className="wrap-anywhere flex-1 font-semibold">
          {only?.title ?? count(senders.length, "card")}
          {link && ` → ${cards.get(link.to)?.title}`}
        </h2>
        <IconButton label="Close the handoff" icon={X} className="-m-1" onClick={onClose} />
      </div>
      {REASONS[arrow.kind] && <p className="text-faint text-sm">{REASONS[arrow.kind]}</p>}
      {arrow.links.length > 1 && (
        <p className="text-faint text-sm">This arrow stands for {count(arrow.links.length, "link")}.</p>
      )}
      {only ? <Whole id={only.id} /> : senders.slice(0, MOST_LISTED).map((card) => <Brief key={card.id} card={card} />)}
      {senders.length > MOST_LISTED && (
        <p className="text-faint text-sm">And {count(senders.length - MOST_LISTED, "more card")}.</p>
      )}
      {link && !link.implied && <Removal link={link} />}
    </section>
  );
}

function Whole({ id }: { id: string }) {
  const { data: card, error } = useCard(id);
  if (!card) return error?.message;
  return card.handoff ? (
    <HandoffView handoff={card.handoff} cardId={id} />
  ) : (
    <p className="text-soft">Nothing has been handed off.</p>
  );
}

function Brief({ card }: { card: CardView }) {
  return (
    <button
      type="button"
      className="block w-full rounded text-left hover:text-accent"
      onClick={() => openCard(card.id)}
    >
      <span className="flex items-center gap-1.5 font-medium">
        <StatusIcon status={shownStatus(card)} />
        <span className="truncate">{card.title}</span>
      </span>
      <span className="wrap-anywhere line-clamp-2 pl-5 text-sm text-soft">
        {openingLine(card.handoff?.summary ?? "")}
      </span>
    </button>
  );
}

function Removal({ link: { from, to } }: { link: Link }) {
  const input = { id: to, after: from };
  const { mutate } = useVerb(() => offerUndo("Removed the link.", () => api.linkCard(input)));
  const status = useScene().cards.get(to)?.status;
  if (status !== "draft" && status !== "queued") return null;
  return (
    <Allowed to="unlinkCard">
      <Button icon={Unlink} onClick={() => mutate({ name: "unlinkCard", input })}>
        Remove the link
      </Button>
    </Allowed>
  );
}
