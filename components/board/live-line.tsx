import clsx from "clsx";
import { use } from "react";
import { useActivity } from "@/components/data/pushed";
import { describeWait, FamiliesContext } from "@/components/delegation/family";
import { isGrave } from "@/components/status/flags";
import { openingLine, openingSentence, withNothingHidden } from "@/components/ui/text";
import type { CardView } from "@/lib/contract/views";

/** What a card is doing now, or why it waits, or its question, its error, its flag or the start of its handoff. */
export function LiveLine({ card }: { card: CardView }) {
  if (card.stage === "waiting" && !card.waitingOn) return <Wait parentId={card.id} />;
  if (card.status === "running" && !card.waitingOn) return <Activity card={card} />;
  const { waitingOn, handoff, error } = card;
  if (waitingOn?.kind === "permission") return <Request action={waitingOn.text} />;
  // Every card would say the same, and the swarm says it once.
  if (waitingOn?.kind === "rehearsal" || waitingOn?.kind === "rehearsal_failed") return null;
  // A card that waits may hold a handoff too, and why it waits says more, unless it only awaits its usual review.
  const settled = card.status === "done" || (card.status === "review" && card.review === true);
  const result = card.flags.find(isGrave)?.text ?? handoff?.summary;
  const cut = waitingOn?.kind === "conflict" ? openingSentence : openingLine;
  const text = result !== undefined && settled ? openingSentence(result) : cut(waitingOn?.text ?? error ?? "");
  if (!text) return null;
  return <span className={clsx("wrap-anywhere line-clamp-3 text-sm", colourOf(card))}>{text}</span>;
}

function Activity({ card }: { card: CardView }) {
  return <span className="block truncate font-mono text-blue text-xs">{useActivity(card) || "No output yet"}</span>;
}

function Wait({ parentId }: { parentId: string }) {
  const children = use(FamiliesContext).get(parentId)?.children ?? [];
  return <span className="block text-faint text-sm">{describeWait(children)}</span>;
}

function Request({ action }: { action: string }) {
  return (
    <span className="block text-amber text-sm">
      Asks permission:
      <span
        className={clsx(
          "wrap-anywhere font-mono text-ink text-xs",
          fitsOnCard(action) ? "block whitespace-pre-wrap" : "line-clamp-3",
        )}
      >
        {withNothingHidden(action)}
      </span>
    </span>
  );
}

export function fitsOnCard(action: string): boolean {
  return action.length <= 120 && action.split("\n").length <= 3;
}

function colourOf({ status }: CardView): string {
  if (status === "failed") return "text-red";
  if (status === "blocked") return "text-amber";
  return status === "done" || status === "review" ? "text-soft" : "text-faint";
}
