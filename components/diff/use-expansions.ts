import { useCallback, useEffect, useEffectEvent, useState } from "react";
import { queryClient } from "@/components/data/api";
import { textOf } from "@/components/data/blobs";
import type { DiffSource } from "@/components/data/changes";
import { type Context, hasContext, isInPatch, linesOf, type Span } from "./context";
import type { LineComment } from "./line-comments";
import type { ChangedFile } from "./parse";

const AROUND_COMMENT = 2;

/** The unchanged lines that have been asked for. A file that changes again loses them. */
export function useExpansions(files: ChangedFile[], source: DiffSource, comments: LineComment[] = []) {
  const [contexts, setContexts] = useState<ReadonlyMap<string, Context>>(new Map());

  const expand = useCallback(
    async (file: ChangedFile, span: Span) => {
      const text = await queryClient.fetchQuery(textOf(source, file.blobs.after ?? ""));
      setContexts((others) => {
        const { spans = [], lines = linesOf(text) } = others.get(nameOf(file)) ?? {};
        return new Map(others).set(nameOf(file), { spans: [...spans, span], lines });
      });
    },
    [source],
  );

  // A comment that was left on an expanded line goes with the verdict, so it must be in sight when the diff is next opened.
  const showCommented = useEffectEvent((among: ChangedFile[]) => {
    for (const { path, line, removed } of comments) {
      const file = among.find((each) => each.path === path);
      if (!file || removed || !hasContext(file) || isInPatch(file, line)) continue;
      // If the file cannot be read, its gap stays, and says why when it is pressed.
      expand(file, [line - AROUND_COMMENT, line + AROUND_COMMENT + 1]).catch(() => {});
    }
  });
  useEffect(() => showCommented(files), [files]);

  const contextOf = useCallback((file: ChangedFile) => contexts.get(nameOf(file)), [contexts]);
  return { contextOf, expand };
}

function nameOf({ path, blobs }: ChangedFile): string {
  return `${blobs.after} ${path}`;
}
