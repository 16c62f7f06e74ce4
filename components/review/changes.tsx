import { ActionButton, usePerform } from "@/components/actions/perform";
import { inspection } from "@/components/actions/review-actions";
import { useCardDiff } from "@/components/data/changes";
import { Totals } from "@/components/diff/figures";
import { FileTree } from "@/components/diff/file-tree";
import { useReading } from "@/components/diff/use-reading";
import { Code } from "@/components/ui/code";
import type { CardDetail } from "@/lib/contract/views";
import { LeftOut } from "./left-out";

interface ChangesProps {
  card: CardDetail;
  rowsAtFirst: number;
}

/** The files that a card has changed, each of which leads into the diff, and what is not among them. */
export function Changes({ card, rowsAtFirst }: ChangesProps) {
  return (
    <div className="space-y-2">
      {card.status === "done" && !card.changed && card.branch && card.role !== "candidate" ? (
        <p className="text-soft">
          It was marked done, and its work was not merged. That is on the branch <Code>{card.branch}</Code>.
        </p>
      ) : (
        <Files card={card} rowsAtFirst={rowsAtFirst} />
      )}
      <LeftOut card={card} />
    </div>
  );
}

function Files({ card, rowsAtFirst }: ChangesProps) {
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
