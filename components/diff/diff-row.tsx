import "./diff.css";
import clsx from "clsx";
import { memo } from "react";
import { withNothingHidden } from "@/components/ui/text";
import { CodeLine } from "./code-line";
import { GapRow } from "./gap-row";
import { Images } from "./images";
import type { LineComments } from "./line-comments";
import { LoadFile } from "./load-file";
import type { BodyRow } from "./rows";
import type { Reader } from "./use-rows";

interface DiffRowProps {
  row: BodyRow;
  reader: Reader;
  comments?: LineComments;
  /** It has room for one number, as on a phone. */
  narrow?: boolean;
}

/** Any row below a file's heading, wherever a diff is shown. */
export const DiffRow = memo(function DiffRow({ row, reader, comments, narrow }: DiffRowProps) {
  const { source, layout, expand, load } = reader;
  const hasOneNumber = narrow || layout === "split";
  const { file } = row;
  switch (row.kind) {
    case "note":
      return <Note narrow={hasOneNumber}>{withNothingHidden(row.text)}</Note>;
    case "load":
      return <LoadFile path={file.path} onLoad={() => load(file)} />;
    case "images":
      return <Images file={file} source={source} />;
    case "gap":
      return <GapRow gap={row.gap} path={file.path} narrow={hasOneNumber} onExpand={(span) => expand(file, span)} />;
    case "line":
      return <CodeLine {...{ file, source, comments, narrow }} line={row.line} counterpart={row.counterpart} />;
    case "pair": {
      const { before, after } = row.pair;
      const isEdit = before !== after;
      return (
        <div className="diff-pair">
          {before ? (
            // An unchanged line takes its comment on the right.
            <CodeLine
              {...{ file, source }}
              side="before"
              line={before}
              counterpart={isEdit ? after : undefined}
              comments={isEdit ? comments : undefined}
            />
          ) : (
            <div data-side="before" className="bg-well" />
          )}
          {after ? (
            <CodeLine
              {...{ file, source, comments }}
              side="after"
              line={after}
              counterpart={isEdit ? before : undefined}
            />
          ) : (
            <div data-side="after" className="bg-well" />
          )}
        </div>
      );
    }
  }
});

export function Note({ narrow, children }: { narrow?: boolean; children: string }) {
  return (
    <p className={clsx("wrap-anywhere bg-accent/5 px-3 py-1.5 text-faint text-xs", narrow ? "md:pl-18" : "md:pl-29")}>
      {children}
    </p>
  );
}
