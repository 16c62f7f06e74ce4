import { z } from "zod";
import { useAllRemembered, useRemembered } from "@/components/data/remembered";
import { shorten } from "@/lib/board/words";
import type { DiffLine } from "./parse";

const commentsSchema = z.array(
  z.object({ path: z.string(), line: z.number(), removed: z.boolean(), code: z.string(), text: z.string() }),
);

export type LineComment = z.infer<typeof commentsSchema>[number];
export type LineComments = ReturnType<typeof useLineComments>;

/** Those not yet sent. They belong to the run whose work they are about, since rework moves the lines. */
export function useLineComments(runId: string) {
  const [all, remember] = useRemembered(nameFor(runId), commentsSchema);
  const without = (comment: LineComment) => all.filter((other) => placeOf(other) !== placeOf(comment));
  return {
    all,
    written: all.filter(isWritten),
    save: (comment: LineComment) => remember([...without(comment), comment]),
    remove: (comment: LineComment) => remember(without(comment)),
    clear: () => remember([]),
  };
}

/** Those that were never sent, because someone else's verdict on these runs came first. */
export function useStrandedComments(runs: { id: string }[]) {
  const [all, clear] = useAllRemembered(
    runs.map(({ id }) => nameFor(id)),
    commentsSchema,
  );
  return { text: asFeedback(all.filter(isWritten)).join("\n\n"), clear };
}

function nameFor(runId: string): string {
  return `line comments ${runId}`;
}

function isWritten({ text }: LineComment): boolean {
  return text.trim() !== "";
}

export function blankComment(path: string, { kind, before, after, text }: DiffLine): LineComment {
  return { path, line: after ?? before ?? 0, removed: kind === "removed", code: shorten(text.trim(), 200), text: "" };
}

export function placeOf({ path, line, removed }: LineComment): string {
  return `${path}, ${removed ? "removed " : ""}line ${line}`;
}

/** Each quotes its line, which the worker can still find after the numbers have shifted. */
export function asFeedback(comments: LineComment[]): string[] {
  return comments
    .toSorted((a, b) => a.path.localeCompare(b.path) || a.line - b.line)
    .map((comment) => `${placeOf(comment)}:\n> ${comment.code}\n\n${comment.text.trim()}`);
}
