import { useCallback, useMemo, useState } from "react";
import type { DiffSource } from "@/components/data/changes";
import type { Context } from "./context";
import type { LineComment } from "./line-comments";
import type { ChangedFile } from "./parse";
import { type BodyRow, bodyOf, type Layout, type Row } from "./rows";
import { useExpansions } from "./use-expansions";
import type { Reading } from "./use-reading";

const NO_CONTEXT: Context = { spans: [] };
/** Folding or expanding one file must not cost the rows of all the others. */
const bodies = new WeakMap<ChangedFile, { layout: Layout; context: Context; rows: BodyRow[] }>();

interface Options {
  layout: Layout;
  /** The path of a file that is open whatever it is. */
  start?: string;
  comments?: LineComment[];
}

/** What a row needs in order to read more of its file. */
export type Reader = ReturnType<typeof useRows>["reader"];

/** The rows of a diff, and the means to show more or fewer. */
export function useRows({ files, reviewed, fill }: Reading, source: DiffSource, { layout, start, comments }: Options) {
  // A file is folded if it is reviewed or generated, unless the person has said otherwise since.
  const [opened, setOpened] = useState<ReadonlyMap<string, boolean>>(new Map(start ? [[start, true]] : []));
  const isOpen = useCallback(
    (file: ChangedFile) => opened.get(file.path) ?? !(reviewed.has(file) || file.generated),
    [opened, reviewed],
  );
  const { contextOf, expand } = useExpansions(files, source, comments);
  const rows = useMemo(
    () =>
      files.flatMap((file): Row[] => [
        { kind: "heading", key: file.path, file },
        ...(isOpen(file) ? keptBodyOf(file, layout, contextOf(file) ?? NO_CONTEXT) : []),
      ]),
    [files, isOpen, layout, contextOf],
  );
  const setOpen = useCallback(
    ({ path }: ChangedFile, open: boolean) => setOpened((others) => new Map(others).set(path, open)),
    [],
  );
  // Scrolling draws only the rows that come into sight, so long as this stays the same.
  const reader = useMemo(
    () => ({ source, layout, expand, load: async (file: ChangedFile) => fill(file, await source.readFile(file.path)) }),
    [source, layout, expand, fill],
  );
  return { rows, isOpen, setOpen, reader };
}

function keptBodyOf(file: ChangedFile, layout: Layout, context: Context): BodyRow[] {
  const kept = bodies.get(file);
  if (kept?.layout === layout && kept.context === context) return kept.rows;
  const rows = bodyOf(file, layout, context);
  bodies.set(file, { layout, context, rows });
  return rows;
}
