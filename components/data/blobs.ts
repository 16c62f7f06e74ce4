import { queryOptions, useQuery } from "@tanstack/react-query";
import type { DiffSource } from "./changes";
import { inBase64 } from "./files";

/* A blob's id names its contents, so what has been read once holds for every diff, and is never stale. */
export const BY_CONTENTS = { staleTime: "static", gcTime: 60_000, structuralSharing: false } as const;

export function textOf({ readBlob }: DiffSource, blob: string) {
  return queryOptions({
    ...BY_CONTENTS,
    queryKey: ["blob", blob, "text"],
    // The patch keeps a byte order mark, which `Blob.text` would drop.
    queryFn: async () =>
      new TextDecoder("utf-8", { ignoreBOM: true }).decode(await (await readBlob(blob)).arrayBuffer()),
  });
}

/**
 * An SVG runs no script inside an `img`. Opened in a tab of its own it may, so it gets a `data:` address, which has no
 * origin. A `blob:` address would have the board's.
 */
export function useImage({ readBlob }: DiffSource, blob: string, type: string) {
  return useQuery({
    ...BY_CONTENTS,
    queryKey: ["blob", blob, type],
    async queryFn() {
      const content = await readBlob(blob);
      return { url: `data:${type};base64,${await inBase64(new File([content], "picture"))}`, bytes: content.size };
    },
  });
}
