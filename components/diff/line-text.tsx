import { diffWordsWithSpace } from "diff";
import { memo, useState } from "react";
import { withNothingHidden } from "@/components/ui/text";
import type { DiffLine } from "./parse";

/** Minified code has lines of a megabyte. */
const CHARACTERS_AT_FIRST = 1000;

/** Past this share of a line, marking the changed words says no more than the line's own colour. */
const MOST_CHANGED = 0.6;

/** A line of code, with the words marked in which it differs from its counterpart. */
export const LineText = memo(function LineText({ line }: { line: DiffLine }) {
  const [shown, setShown] = useState(CHARACTERS_AT_FIRST);
  const left = line.text.length - shown;
  const Mark = line.kind === "added" ? "ins" : "del";
  if (left > 0) {
    return (
      <>
        {visible(line.text.slice(0, shown))}{" "}
        <button type="button" className="rounded font-sans text-accent" onClick={() => setShown(shown * 10)}>
          Show more ({left.toLocaleString("en")} characters left)
        </button>
      </>
    );
  }
  return piecesOf(line).map(({ text, changed }, place) =>
    changed ? (
      <Mark key={place} className="rounded-xs bg-(--tint)/20 no-underline">
        {visible(text)}
      </Mark>
    ) : (
      visible(text)
    ),
  );
});

function piecesOf({ text, counterpart }: DiffLine): { text: string; changed?: boolean }[] {
  const comparable = counterpart !== undefined && Math.max(text.length, counterpart.length) <= CHARACTERS_AT_FIRST;
  if (!comparable) return [{ text }];
  const pieces = diffWordsWithSpace(counterpart, text).filter(({ removed }) => !removed);
  const changed = pieces.reduce((sum, { added, value }) => sum + (added ? value.length : 0), 0);
  if (changed > text.length * MOST_CHANGED) return [{ text }];
  return pieces.map(({ value, added }) => ({ text: value, changed: added }));
}

/** Code can hide from its reviewer behind characters that reorder or erase what is around them. */
function visible(text: string): string {
  return withNothingHidden(text.replace(/\r$/, "␍"));
}
