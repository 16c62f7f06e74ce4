import { useWaitingCard } from "@/components/data/changes";
import { CopyBlock } from "@/components/ui/copy-block";
import { withNothingHidden } from "@/components/ui/text";

/** The files in conflict, and where they can be resolved. `text` says both in a sentence. */
export function Conflict({ cardId, text }: { cardId: string; text: string }) {
  const { data: card, error } = useWaitingCard(cardId);
  const files = card?.runs.at(-1)?.detail;
  if (!card || !files) return <p className="wrap-anywhere min-h-lh">{(card || error) && text}</p>;
  return (
    <>
      <p className="wrap-anywhere">{withNothingHidden(files)}</p>
      <p className="text-sm text-soft">
        Retry to have its worker try again, or first resolve it yourself in its worktree:
      </p>
      <CopyBlock what="the worktree’s path">{card.workspace}</CopyBlock>
    </>
  );
}
