import clsx from "clsx";
import { useActivity } from "@/components/data/pushed";
import { openingLine, openingSentence } from "@/components/ui/text";
import type { CardView } from "@/lib/contract/views";

/** What a card is doing now, or why it waits, or its question, its error or the start of its handoff. */
export function LiveLine({ card }: { card: CardView }) {
  if (card.status === "running") return <Activity card={card} />;
  const { waitingOn, handoff, error } = card;
  const text = handoff ? openingSentence(handoff.summary) : openingLine(waitingOn?.text ?? error ?? "");
  if (!text) return null;
  return <span className={clsx("wrap-anywhere line-clamp-3 text-sm", colourOf(card))}>{text}</span>;
}

function Activity({ card }: { card: CardView }) {
  return <span className="block truncate font-mono text-blue text-xs">{useActivity(card) || "No output yet"}</span>;
}

function colourOf({ status }: CardView): string {
  if (status === "failed") return "text-red";
  if (status === "blocked") return "text-amber";
  return status === "done" ? "text-soft" : "text-faint";
}
