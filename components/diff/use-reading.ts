import { useMemo } from "react";
import { z } from "zod";
import { useRemembered } from "@/components/data/remembered";
import type { Diff } from "@/lib/contract/changes";
import { type ChangedFile, parseDiff } from "./parse";

const versionsSchema = z.array(z.string());

export type Reading = ReturnType<typeof useReading>;

/** A diff's files, and which of them this person has reviewed. A file that changes again loses its mark. */
export function useReading(subjectId: string, diff: Diff | undefined) {
  const files = useMemo(() => (diff ? parseDiff(diff) : []), [diff]);
  const [versions, remember] = useRemembered(`reviewed ${subjectId}`, versionsSchema);
  const reviewed = useMemo(() => {
    const marked = new Set(versions);
    return new Set(files.filter(({ version }) => marked.has(version)));
  }, [files, versions]);

  return {
    files,
    reviewed,
    progress: `${reviewed.size} of ${files.length} reviewed`,
    mark(file: ChangedFile, isReviewed: boolean) {
      const others = versions.filter((version) => version !== file.version);
      remember(isReviewed ? [...others, file.version] : others);
    },
  };
}
