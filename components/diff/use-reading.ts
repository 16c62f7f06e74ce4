import { useMemo, useState } from "react";
import { z } from "zod";
import { useRemembered } from "@/components/data/remembered";
import type { Diff } from "@/lib/contract/changes";
import { type ChangedFile, filledIn, parseDiff } from "./parse";

const versionsSchema = z.array(z.string());

export type Reading = ReturnType<typeof useReading>;

/** A diff's files, and which of them this person has reviewed. A file that changes again loses its mark. */
export function useReading(subjectId: string, diff: Diff | undefined) {
  const listed = useMemo(() => (diff ? parseDiff(diff) : []), [diff]);
  const [loaded, setLoaded] = useState<ReadonlyMap<string, Diff>>(new Map());
  const files = useMemo(
    () =>
      listed.map((file) => {
        const own = loaded.get(file.version);
        return own && own.commit === diff?.commit ? filledIn(file, own) : file;
      }),
    [listed, loaded, diff],
  );
  const [versions, remember] = useRemembered(`reviewed ${subjectId}`, versionsSchema);
  const reviewed = useMemo(() => {
    const marked = new Set(versions);
    return new Set(files.filter(({ version }) => marked.has(version)));
  }, [files, versions]);

  return {
    files,
    reviewed,
    progress: `${reviewed.size} of ${files.length} reviewed`,
    /** Gives a truncated file its lines, for as long as they are of the commit on screen. */
    fill: ({ version }: ChangedFile, own: Diff) => setLoaded((others) => new Map(others).set(version, own)),
    mark(file: ChangedFile, isReviewed: boolean) {
      const others = versions.filter((version) => version !== file.version);
      remember(isReviewed ? [...others, file.version] : others);
    },
  };
}
