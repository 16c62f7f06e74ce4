import type { ReactNode } from "react";
import type { DiffSource } from "@/components/data/changes";
import { DiffRow, Note } from "./diff-row";
import { FileHeading } from "./file-heading";
import type { Reading } from "./use-reading";
import { useRows } from "./use-rows";

/** Up to ten of these are in the page at once, with every row drawn. */
const MOST_ROWS = 300;

interface ExcerptProps {
  reading: Reading;
  source: DiffSource;
  /** Stands below it, and is given the path of the file in which it was cut short. */
  children: (cutAt?: string) => ReactNode;
}

/** The start of a diff, in a narrow column. */
export function Excerpt({ reading, source, children }: ExcerptProps) {
  const { rows, isOpen, setOpen, reader } = useRows(reading, source, { layout: "unified" });
  return (
    <>
      {rows.slice(0, MOST_ROWS).map((row) => {
        const { key, file } = row;
        if (row.kind !== "heading") return <DiffRow key={key} row={row} reader={reader} narrow />;
        return <FileHeading key={key} file={file} open={isOpen(file)} onToggle={() => setOpen(file, !isOpen(file))} />;
      })}
      {rows.length > MOST_ROWS && <Note narrow>This is only the start of it.</Note>}
      {children(rows[MOST_ROWS]?.file.path)}
    </>
  );
}
