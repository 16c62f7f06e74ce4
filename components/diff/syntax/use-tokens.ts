import { skipToken, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { queryClient } from "@/components/data/api";
import { BY_CONTENTS, textOf } from "@/components/data/blobs";
import type { DiffSource } from "@/components/data/changes";
import { hasContext } from "../context";
import type { ChangedFile, DiffLine, Side } from "../parse";
import { highlight } from "./highlighter";
import { type Language, languageOf } from "./languages";
import { passagesOf } from "./passages";
import type { Token } from "./tokens";

/** Files are coloured in turn, so that those which were only scrolled past are never read. */
let queue: Promise<unknown> = Promise.resolve();

/** A line's colours, once its file has them. Until then, and if it never does, the line is plain. */
export function useTokens(source: DiffSource, file: ChangedFile, line: DiffLine, side?: Side): Token[] | undefined {
  const language = languageOf(file.path);
  const { data } = useQuery({
    ...BY_CONTENTS,
    queryKey: ["colours", file.blobs.before, file.blobs.after, language],
    queryFn: language
      ? ({ signal }) => {
          const turn = queue.then(() => coloursOf(source, file, language, signal));
          queue = turn.catch(() => {});
          return turn;
        }
      : skipToken,
    // Every line that scrolls into sight would try again.
    retryOnMount: false,
  });
  const own = side ?? (line.kind === "removed" ? "before" : "after");
  const written = data?.[own].get(line[own] ?? 0);
  return useMemo(() => (written ? (JSON.parse(written) as Token[]) : undefined), [written]);
}

async function coloursOf(source: DiffSource, file: ChangedFile, language: Language, signal: AbortSignal) {
  signal.throwIfAborted();
  const blob = hasContext(file) && file.blobs.after;
  const text = blob ? await queryClient.fetchQuery(textOf(source, blob)).catch(() => undefined) : undefined;
  signal.throwIfAborted();
  const passages = passagesOf(file, text);
  const coloured = await highlight({ language, texts: passages.map((passage) => passage.text) });
  const colours = { before: new Map<number, string>(), after: new Map<number, string>() };
  for (const [place, { side, first }] of passages.entries())
    for (const [offset, tokens] of (coloured[place] ?? []).entries()) colours[side].set(first + offset, tokens);
  return colours;
}
