import clsx from "clsx";
import { use } from "react";
import { useActivity } from "@/components/data/pushed";
import { describeWait, FamiliesContext } from "@/components/delegation/family";
import { isGrave } from "@/components/status/flags";
import { openingLine, openingSentence, withNothingHidden } from "@/components/ui/text";
import { fansOut } from "@/lib/board/fan-out";
import { hasLost } from "@/lib/contract/fan-out";
import type { CardView } from "@/lib/contract/views";

/** What a card is doing now, or why it waits, or its question, its error, its flag or the start of its handoff. */
export function LiveLine({ card }: { card: CardView }) {
  if (fansOut(card) && isToldByItsBar(card)) return null;
  if (card.role === "runner_up" && card.handoff)
    return <Line card={card} text={openingSentence(card.handoff.summary)} />;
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
  return <Line card={card} text={text} />;
}

/** A card that fans out has no output of its own, unless a judge is at work on it. */
function isToldByItsBar({ status, step, review, each, waitingOn }: CardView): boolean {
  if (status === "running") return step !== "review" && !waitingOn;
  return status === "draft" || (status === "done" && each !== null) || (status === "review" && review === true);
}

function Line({ card, text }: { card: CardView; text: string }) {
  if (!text) return null;
  return (
    <span title={text} className={clsx("wrap-anywhere line-clamp-3 text-sm", colourOf(card))}>
      {text}
    </span>
  );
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

function colourOf(card: CardView): string {
  const { status } = card;
  if (hasLost(card)) return "text-faint";
  if (status === "failed") return "text-red";
  if (status === "blocked") return "text-amber";
  return status === "done" || status === "review" ? "text-soft" : "text-faint";
}
