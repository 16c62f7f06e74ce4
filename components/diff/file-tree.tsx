import clsx from "clsx";
import { Check, Folder } from "lucide-react";
import { memo, useMemo, useState } from "react";
import { withNothingHidden } from "@/components/ui/text";
import { ChangeIcon, Counts } from "./figures";
import type { ChangedFile } from "./parse";
import { intoTree } from "./tree";
import type { Reading } from "./use-reading";

const ROW =
  "flex h-7 w-full items-center gap-1.5 rounded-md pr-2 text-left text-sm -outline-offset-2 pointer-coarse:h-9";
const INDENT = 14;

interface FileTreeProps {
  reading: Reading;
  rowsAtFirst: number;
  current?: ChangedFile;
  onChoose: (file: ChangedFile) => void;
}

export const FileTree = memo(function FileTree({ reading, rowsAtFirst, current, onChoose }: FileTreeProps) {
  const { files, reviewed } = reading;
  const [shown, setShown] = useState(rowsAtFirst);
  const tree = useMemo(() => intoTree(files), [files]);
  // A folder is never the last row, with nothing below it.
  const end = tree.findIndex(({ file }, index) => file && index >= shown - 1) + 1 || tree.length;
  const left = tree.slice(end).filter(({ file }) => file).length;
  return (
    <ul aria-label="Files">
      {tree.slice(0, end).map(({ path, name, depth, file }) => {
        const style = { paddingLeft: 8 + depth * INDENT };
        const label = <span className="mr-auto truncate">{withNothingHidden(name)}</span>;
        return (
          <li key={path} title={path}>
            {file ? (
              <button
                type="button"
                aria-current={file === current}
                style={style}
                className={clsx(ROW, "hover:bg-hover aria-current:bg-accent/8", reviewed.has(file) && "text-faint")}
                onClick={() => onChoose(file)}
              >
                {reviewed.has(file) ? (
                  <Check role="img" aria-label="Reviewed" className="text-accent" strokeWidth={2.5} />
                ) : (
                  <ChangeIcon file={file} />
                )}
                {label}
                <Counts {...file} />
              </button>
            ) : (
              <p style={style} className={clsx(ROW, "text-faint")}>
                <Folder />
                {label}
              </p>
            )}
          </li>
        );
      })}
      {left > 0 && (
        <li>
          <button
            type="button"
            className={clsx(ROW, "pl-2 text-accent hover:bg-hover")}
            onClick={() => setShown(shown * 4)}
          >
            Show more ({left} left)
          </button>
        </li>
      )}
    </ul>
  );
});
