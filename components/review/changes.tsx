import { ActionButton, usePerform } from "@/components/actions/perform";
import { inspection } from "@/components/actions/review-actions";
import { useCardDiff } from "@/components/data/changes";
import { Totals } from "@/components/diff/figures";
import { FileTree } from "@/components/diff/file-tree";
import { useReading } from "@/components/diff/use-reading";
import type { CardDetail } from "@/lib/contract/views";

/** The files that a card has changed. Each leads into the diff. */
export function Changes({ card, rowsAtFirst }: { card: CardDetail; rowsAtFirst: number }) {
  const perform = usePerform();
  const { data: diff, error } = useCardDiff(card);
  const reading = useReading(card.id, diff);
  if (reading.files.length === 0) {
    const none = card.status === "running" ? "No file had changed when you opened this." : "No file was changed.";
    return <p className="min-h-lh text-faint">{error?.message ?? (diff && none)}</p>;
  }
  return (
    <div className="rounded-lg border bg-raised">
      <div className="flex items-center gap-2 border-b py-1.5 pr-1.5 pl-3">
        <div className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-3">
          <Totals files={reading.files} />
          <span className="text-faint text-sm">{reading.progress}</span>
        </div>
        <ActionButton action={inspection(card.id)} />
      </div>
      <div className="p-1">
        <FileTree
          reading={reading}
          rowsAtFirst={rowsAtFirst}
          onChoose={({ path }) => perform(inspection(card.id, path))}
        />
      </div>
    </div>
  );
}
