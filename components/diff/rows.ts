import { count } from "@/lib/board/words";
import { blankComment, type LineComment, placeOf } from "./line-comments";
import type { ChangedFile, DiffLine } from "./parse";

/** A diff as one flat list, so that only the rows in sight need to exist. */
type Row = { key: string; file: ChangedFile } & (
  | { kind: "heading" }
  | { kind: "note"; text: string }
  | { kind: "load" }
  | { kind: "line"; line: DiffLine }
);

export function rowsOf(file: ChangedFile, open: boolean): Row[] {
  const heading: Row = { kind: "heading", key: file.path, file };
  if (!open) return [heading];
  const notes = notesOn(file).map((text) => ({ kind: "note", text }) as const);
  const body = (file.hunks ?? []).flatMap(({ skipped, lines }) => [
    ...(skipped > 0 ? [{ kind: "note", text: count(skipped, "unchanged line") } as const] : []),
    ...lines.map((line) =>
      line.kind === "remark" ? ({ kind: "note", text: line.text } as const) : ({ kind: "line", line } as const),
    ),
  ]);
  return [
    heading,
    ...[...notes, ...body, ...restOf(file)].map((row, index) => ({ ...row, file, key: `${file.path}\0${index}` })),
  ];
}

export function commentOn(file: ChangedFile, line: DiffLine, comments: LineComment[]): LineComment | undefined {
  const place = placeOf(blankComment(file.path, line));
  return comments.find((comment) => placeOf(comment) === place);
}

function restOf({ truncated, binary, hunks }: ChangedFile) {
  if (!truncated || binary) return [];
  return [
    hunks
      ? ({ kind: "note", text: "The rest is too large to show. Read it with git." } as const)
      : ({ kind: "load" } as const),
  ];
}

function notesOn({ binary, hunks, modes, from, truncated }: ChangedFile): string[] {
  const notes = [
    from !== null && `Renamed from ${from}`,
    modes && describeModes(...modes),
    binary && "A binary file, which has no lines to show",
  ].filter((note) => typeof note === "string");
  return notes.length === 0 && !truncated && hunks?.length === 0 ? ["An empty file"] : notes;
}

function describeModes(before: string, after: string): string {
  if (after === "100755") return "Made executable";
  return before === "100755" ? "No longer executable" : `Its mode changed from ${before} to ${after}`;
}
