import { Fragment, memo, useState } from "react";
import { withNothingHidden } from "@/components/ui/text";
import type { DiffLine } from "./parse";
import { piecesOf } from "./pieces";
import type { Token } from "./syntax/tokens";

/** Minified code has lines of a megabyte. */
const CHARACTERS_AT_FIRST = 1000;
const MOST_MORE_CHARACTERS = 30_000;
const LONGEST_COLOURED = 2000;

interface LineTextProps {
  line: DiffLine;
  /** The line that it replaces, or that replaces it. */
  counterpart?: DiffLine;
  tokens?: Token[];
}

/** A line of code in its colours, with the words marked in which it differs from its counterpart. */
export const LineText = memo(function LineText({ line, counterpart, tokens }: LineTextProps) {
  const [shown, setShown] = useState(CHARACTERS_AT_FIRST);
  const left = line.text.length - shown;
  if (left > 0) {
    const more = Math.min(shown * 9, MOST_MORE_CHARACTERS);
    return (
      <>
        {visible(line.text.slice(0, shown))}{" "}
        <button type="button" className="rounded font-sans text-accent" onClick={() => setShown(shown + more)}>
          Show more ({left.toLocaleString("en")} characters left)
        </button>
      </>
    );
  }
  const Mark = line.kind === "added" ? "ins" : "del";
  return piecesOf(line, counterpart, line.text.length > LONGEST_COLOURED ? undefined : tokens).map((piece, place) =>
    piece.changed ? (
      <Mark key={place} className="rounded-xs bg-(--word) py-px no-underline">
        {piece.tokens.map(coloured)}
      </Mark>
    ) : (
      <Fragment key={place}>{piece.tokens.map(coloured)}</Fragment>
    ),
  );
});

function coloured({ text, hue }: Token, place: number) {
  if (!hue) return visible(text);
  return (
    <span key={place} data-hue={hue}>
      {visible(text)}
    </span>
  );
}

/** Code can hide from its reviewer behind characters that reorder or erase what is around them. */
function visible(text: string): string {
  return withNothingHidden(text.replaceAll("\r", "␍"));
}
