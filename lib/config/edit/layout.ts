import { diffArrays } from "diff";
import type { Document } from "yaml";

/** Prints with the indentation of this text, and folds no line. */
export function printerFor(text: string, padsBraces = true): (document: Document) => string {
  const indent = /^( +)[^\s#-]/m.exec(text)?.[1]?.length ?? 2;
  return (document) =>
    document
      .toString({ indent, lineWidth: 0, flowCollectionPadding: false })
      // The printer has one option for braces and brackets, so it cannot pad only the braces.
      .replace(/^( *[\w.-]+: )\{(\S.*)\}((?: #.*)?)$/gm, (line, key, inside, comment) =>
        !padsBraces || text.includes(line) ? line : `${key}{ ${inside} }${comment}`,
      );
}

/**
 * The printer has its own ideas about spaces. `before` and `after` are its versions of the original and of the edit;
 * each line that they share is given back as the original had it.
 */
export function withOriginalLines(original: string, before: string, after: string): string {
  const written = original.split("\n");
  const printed = before.split("\n");
  const edited = after.split("\n");
  const squeeze = (line: string) => line.replace(/\s/g, "");
  const toPrinted = matches(edited, printed);
  const toWritten = matches(printed.map(squeeze), written.map(squeeze));
  const known = new Set(toWritten);
  /** The line, after the blank ones that the printer dropped. */
  const restore = (index: number): string[] => {
    const dropped = !known.has(index - 1) && written[index - 1]?.trim() === "";
    return [...(dropped ? restore(index - 1) : []), written[index] ?? ""];
  };
  const lines = edited.flatMap((line, index) => {
    const shared = toPrinted[index];
    if (shared === undefined) return line;
    const own = toWritten[shared];
    if (own !== undefined) return restore(own);
    return line === "" && index < edited.length - 1 ? [] : line;
  });
  return lines.join("\n");
}

/** Finds the place of each line among the other lines. */
function matches(lines: string[], others: string[]): (number | undefined)[] {
  let position = 0;
  return diffArrays(others, lines).flatMap(({ added, removed, value }) => {
    const start = position;
    if (!added) position += value.length;
    return removed ? [] : value.map((_, index) => (added ? undefined : start + index));
  });
}
