import { type ChangedFile, type DiffLine, type Hunk, type Place, sideOf } from "./parse";

/** Lines by their numbers after the change, from the first up to the second. */
export type Span = [from: number, to: number];

/** What has been asked for of a file's unchanged lines, and the file's lines after the change, once they are here. */
export interface Context {
  spans: Span[];
  lines?: string[];
}

/** Unchanged lines that are not shown. The last gap ends at infinity until the file has been read. */
export interface Gap {
  span: Span;
  /** Whether lines are shown above it, and below. */
  above: boolean;
  below: boolean;
  within: string;
}

/** Git shows this many lines after a change, unless the file ends sooner. */
const GIT_CONTEXT = 3;
const TOP: Place = { before: 1, after: 1 };

export function linesOf(text: string): string[] {
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}

/** Whether the patch may lack some lines of a file that has two versions. */
export function hasContext({ blobs, binary, hunks, link }: ChangedFile): boolean {
  return blobs.before !== null && blobs.after !== null && !binary && !link && hunks !== undefined;
}

/** What lies above the hunk at this place, or below the last: gaps, and the lines that have been asked for. */
export function between(file: ChangedFile, place: number, { spans, lines }: Context): (Gap | DiffLine)[] {
  const [previous, next] = [file.hunks?.[place - 1], file.hunks?.[place]];
  if (!hasContext(file) || (!next && (file.truncated || endsFile(previous)))) return [];
  const start = previous?.end ?? TOP;
  const end = next?.start.after ?? (lines ? lines.length + 1 : Number.POSITIVE_INFINITY);
  const parts: (Gap | DiffLine)[] = [];
  let at = start.after;
  const skipTo = (to: number) => {
    const below = to < end || next !== undefined;
    if (to > at) parts.push({ span: [at, to], above: at > 1, below, within: (to === end && next?.within) || "" });
    at = Math.max(at, to);
  };
  for (const [from, to] of lines ? spans.toSorted(([one], [other]) => one - other) : []) {
    if (from >= end || to <= at) continue;
    for (skipTo(from); at < Math.min(to, end); at++)
      parts.push({ kind: "same", text: lines?.[at - 1] ?? "", before: at - start.after + start.before, after: at });
  }
  skipTo(end);
  return parts;
}

function endsFile(hunk?: Hunk): boolean {
  return hunk?.lines.slice(-GIT_CONTEXT).some(({ kind }) => kind !== "same") ?? false;
}

export function isInPatch({ hunks = [] }: ChangedFile, line: number): boolean {
  return hunks.some(({ start, end }) => start.after <= line && line < end.after);
}

/** The file as it was, from the file as it is and the changes. */
export function linesBefore(hunks: Hunk[], after: string[]): string[] {
  const upTo = (place: number, end?: number) => after.slice((hunks[place - 1]?.end ?? TOP).after - 1, end);
  const start = hunks.flatMap((hunk, place) => upTo(place, hunk.start.after - 1).concat(sideOf(hunk, "before")));
  return start.concat(upTo(hunks.length));
}
