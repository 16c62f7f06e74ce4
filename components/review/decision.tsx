import type { ComponentProps } from "react";
import { removal, undoingDrop } from "@/components/actions/drop-actions";
import { ActionButton } from "@/components/actions/perform";
import { retrial } from "@/components/actions/retrial";
import { useMay } from "@/components/data/me";
import { AcceptButton } from "@/components/flags/accept";
import { awaitsAcceptance } from "@/components/status/flags";
import { openingLine } from "@/components/ui/text";
import { shorten } from "@/lib/board/words";
import type { CardDetail } from "@/lib/contract/views";
import { UnsentFeedback } from "./unsent-feedback";
import { useRemovable } from "./use-removable";
import { VerdictForm } from "./verdict-form";

/** Whether this person can send the card back to its worker, and so has a use for line comments. */
export function useMaySendBack(card: CardDetail): boolean {
  return useMay()("requestChanges") && (card.status === "review" || card.reopenable);
}

/** All that can be decided about a card, below its diff. */
export function Decision({ card, ...verdict }: Omit<ComponentProps<typeof VerdictForm>, "children">) {
  const [removable, maySendBack, may] = [useRemovable(card), useMaySendBack(card), useMay()];
  const remove = removal(card, removable, true);
  const removeButton = remove && (
    <ActionButton
      action={remove}
      aria-keyshortcuts={verdict.keyed ? "D" : undefined}
      shortcut={verdict.keyed ? "D" : undefined}
    />
  );
  if (maySendBack) {
    return (
      <VerdictForm card={card} {...verdict}>
        {removeButton}
      </VerdictForm>
    );
  }
  const text = standingOf(card);
  const mayRetry = card.parentId === null && !card.dropped && (card.status === "failed" || card.status === "cancelled");
  if (!may("approveCard") || !(text || remove || mayRetry)) return null;
  return (
    <div className="flex flex-wrap items-center justify-end gap-2">
      <UnsentFeedback card={card} />
      <p className="wrap-anywhere mr-auto text-sm text-soft">{text}</p>
      {awaitsAcceptance(card) && <AcceptButton card={card} onAccepted={verdict.onGiven} />}
      {mayRetry && (
        <ActionButton
          action={retrial(card.id)}
          aria-keyshortcuts={verdict.keyed ? "T" : undefined}
          shortcut={verdict.keyed ? "T" : undefined}
        />
      )}
      {card.dropped && <ActionButton action={undoingDrop(card.id)} />}
      {removeButton}
    </div>
  );
}

function standingOf(card: CardDetail): string | undefined {
  if (card.dropped) return "It was dropped, and will not be merged.";
  if (card.status === "failed") return `It failed. ${shorten(openingLine(card.error ?? ""), 200)}`;
  if (card.mergedInto) return `It is merged into ${card.mergedInto}, so a change to it takes a new card.`;
  if (card.parent && !card.role && card.status === "done")
    return `Its result is a part of that of ${card.parent}. Ask that card for changes.`;
  if (card.status !== "queued" && card.status !== "running") return undefined;
  return card.rounds > 0 || card.runs.some(({ outcome }) => outcome === "failed")
    ? "It is back with its worker."
    : undefined;
}
