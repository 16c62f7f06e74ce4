import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import { withNothingHidden } from "@/components/ui/text";
import { ChangeIcon, Counts } from "./figures";
import type { ChangedFile } from "./parse";

interface FileHeadingProps {
  file: ChangedFile;
  open: boolean;
  reviewed: boolean;
  onToggle: () => void;
  onMark: (reviewed: boolean) => void;
}

export function FileHeading({ file, open, reviewed, onToggle, onMark }: FileHeadingProps) {
  const path = withNothingHidden(file.path);
  const nameAt = path.lastIndexOf("/") + 1;
  return (
    <div className="flex h-10 items-center gap-2 border-y bg-well pr-3 text-sm">
      <button
        type="button"
        title={path}
        aria-expanded={open}
        className="flex h-full min-w-0 flex-1 items-center gap-2 pl-3 -outline-offset-2"
        onClick={onToggle}
      >
        <ChevronRight className={clsx("text-faint", open && "rotate-90")} />
        <ChangeIcon file={file} />
        <span className="flex min-w-0 font-mono">
          <span className="truncate text-faint">{path.slice(0, nameAt)}</span>
          <span className="max-w-full shrink-0 truncate font-medium">{path.slice(nameAt)}</span>
        </span>
        <Counts {...file} />
      </button>
      <label className="flex h-6.5 cursor-pointer items-center gap-1.5 rounded-md border bg-raised px-2 pointer-coarse:h-8 text-soft hover:border-line-strong has-checked:border-accent/50 has-checked:text-accent">
        <input
          type="checkbox"
          aria-label={`Reviewed ${path}`}
          checked={reviewed}
          className="size-3.5 accent-accent-solid"
          onChange={(event) => onMark(event.target.checked)}
        />
        Reviewed
      </label>
    </div>
  );
}
