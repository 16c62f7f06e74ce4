import { ActionButton } from "@/components/actions/perform";
import { inspection } from "@/components/actions/review-actions";
import { useCardDiff } from "@/components/data/changes";
import { CodeLine } from "@/components/diff/code-line";
import { ChangeIcon, Counts } from "@/components/diff/figures";
import { rowsOf } from "@/components/diff/rows";
import { useReading } from "@/components/diff/use-reading";
import { withNothingHidden } from "@/components/ui/text";
import type { CardDetail } from "@/lib/contract/views";

/** Up to ten of these are in the page at once, with every row drawn. */
const MOST_ROWS = 300;
const NOTE = "wrap-anywhere bg-blue/5 px-3 py-1.5 text-faint text-xs";

/** The start of a card's diff, narrow enough to stand beside others, and the way to the whole. */
export function ShortDiff({ card }: { card: CardDetail }) {
  const { data: diff, error } = useCardDiff(card);
  const { files } = useReading(card.id, diff);
  const rows = files.flatMap((file) => rowsOf(file, true));
  if (rows.length === 0)
    return <p className="px-3 pb-3 text-faint text-sm">{error?.message ?? (diff && "No file was changed.")}</p>;
  return (
    <>
      {rows.slice(0, MOST_ROWS).map((row) => {
        const { key, file } = row;
        if (row.kind === "line") return <CodeLine key={key} file={file} line={row.line} narrow />;
        if (row.kind !== "heading")
          return (
            <p key={key} className={NOTE}>
              {row.kind === "note" ? withNothingHidden(row.text) : "Too large to show here."}
            </p>
          );
        return (
          <h4 key={key} className="flex h-8 items-center gap-2 border-y bg-well px-3 text-sm">
            <ChangeIcon file={file} />
            <span className="truncate font-medium font-mono">{withNothingHidden(file.path)}</span>
            <Counts {...file} />
          </h4>
        );
      })}
      {rows.length > MOST_ROWS && <p className={NOTE}>This is only the start of it.</p>}
      <div className="border-t p-1.5">
        <ActionButton action={inspection(card.id, rows[MOST_ROWS]?.file.path)} variant="quiet">
          Read the whole diff
        </ActionButton>
      </div>
    </>
  );
}
