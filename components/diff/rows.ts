import { between, type Context, type Gap } from "./context";
import { imageTypeOf } from "./image-types";
import { type Pair, pairsOf } from "./pairs";
import type { ChangedFile, DiffLine, Hunk } from "./parse";

export type Layout = "unified" | "split";

type Content =
  | { kind: "note"; text: string }
  | { kind: "load" }
  | { kind: "images" }
  | { kind: "gap"; gap: Gap }
  | { kind: "line"; line: DiffLine; counterpart?: DiffLine }
  | { kind: "pair"; pair: Pair };

/** A diff as one flat list, so that only the rows in sight need to exist. A row keeps its key as others come and go. */
export type BodyRow = { key: string; file: ChangedFile } & Content;
export type Row = BodyRow | { key: string; file: ChangedFile; kind: "heading" };

export function bodyOf(file: ChangedFile, wanted: Layout, context: Context): BodyRow[] {
  // A file that has only one version would leave half of the screen empty.
  const layout = file.change === "added" || file.change === "deleted" ? "unified" : wanted;
  const rows: BodyRow[] = [];
  const add = (name: string, content: Content) => rows.push({ ...content, file, key: `${file.path}\0${name}` });
  const addLines = (content: Content) => add(`${content.kind} ${linesIn(content).map(numbersOf)}`, content);

  for (const text of notesOn(file)) add(text, { kind: "note", text });
  if (imageTypeOf(file)) add("images", { kind: "images" });
  for (const [place, hunk] of [...(file.hunks ?? []), undefined].entries()) {
    let gaps = 0;
    for (const part of between(file, place, context)) {
      if ("span" in part) add(`gap ${place} ${gaps++}`, { kind: "gap", gap: part });
      else
        addLines(
          layout === "split" ? { kind: "pair", pair: { before: part, after: part } } : { kind: "line", line: part },
        );
    }
    if (!hunk) break;
    for (const [at, content] of (layout === "split" ? sideBySide(hunk) : unified(hunk)).entries()) {
      if (content.kind === "note") add(`remark ${place} ${at}`, content);
      else addLines(content);
    }
  }
  if (file.truncated && !file.binary)
    add(
      "rest",
      file.hunks ? { kind: "note", text: "The rest is too large to show. Read it with git." } : { kind: "load" },
    );
  return rows;
}

export function linesIn(row: Content | { kind: "heading" }): DiffLine[] {
  if (row.kind === "pair") return [row.pair.before, row.pair.after].filter((line) => line !== undefined);
  return row.kind === "line" ? [row.line] : [];
}

/** Where a line is in either layout, or else its file's heading. */
export function indexOf(rows: Row[], path: string, line?: DiffLine): number {
  const has = (row: Row) => line && linesIn(row).some((other) => numbersOf(other) === numbersOf(line));
  const index = line ? rows.findIndex((row) => row.file.path === path && has(row)) : -1;
  return index < 0 ? rows.findIndex(({ key }) => key === path) : index;
}

function numbersOf({ before, after }: DiffLine): string {
  return `${before ?? ""}:${after ?? ""}`;
}

function unified(hunk: Hunk): Content[] {
  const counterparts = new Map<DiffLine, DiffLine>();
  for (const { before, after } of pairsOf(hunk))
    if (before && after && before !== after) counterparts.set(before, after).set(after, before);
  return hunk.lines.map((line) =>
    line.kind === "remark"
      ? { kind: "note", text: line.text }
      : { kind: "line", line, counterpart: counterparts.get(line) },
  );
}

function sideBySide(hunk: Hunk): Content[] {
  // A remark is about the line above it, which no longer tells its side once the lines are paired.
  const remarks = hunk.lines.flatMap(({ kind, text }, place): Content[] => {
    if (kind !== "remark") return [];
    const about = hunk.lines[place - 1]?.kind;
    return [{ kind: "note", text: about === "same" ? text : `${about === "removed" ? "Before" : "After"}:${text}` }];
  });
  return [...pairsOf(hunk).map((pair): Content => ({ kind: "pair", pair })), ...remarks];
}

function notesOn(file: ChangedFile): string[] {
  const { binary, hunks, modes, from, truncated, blobs, link } = file;
  const notes = [
    from !== null &&
      `Renamed from ${from}${blobs.before && blobs.before === blobs.after ? ", with the same contents" : ""}`,
    modes && describeModes(...modes),
    link && describeLink(link, file.change),
    binary && !imageTypeOf(file) && "A binary file, which has no lines to show",
  ].filter((note) => typeof note === "string");
  return notes.length === 0 && !truncated && !binary && hunks?.length === 0 ? ["An empty file"] : notes;
}

function describeLink({ before, after }: NonNullable<ChangedFile["link"]>, change: ChangedFile["change"]): string {
  if (after === undefined) return `It was a symbolic link to ${before}`;
  if (before !== undefined) return `A symbolic link to ${after}, which used to lead to ${before}`;
  return change === "added" ? `A symbolic link to ${after}` : `Now a symbolic link to ${after}`;
}

function describeModes(before: string, after: string): string {
  if (after === "100755") return "Made executable";
  return before === "100755" ? "No longer executable" : `Its mode changed from ${before} to ${after}`;
}
