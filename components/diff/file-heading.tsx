import clsx from "clsx";
import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { withNothingHidden } from "@/components/ui/text";
import { ChangeIcon, Counts } from "./figures";
import type { ChangedFile } from "./parse";

interface FileHeadingProps {
  file: ChangedFile;
  open: boolean;
  onToggle: () => void;
  /** Stands at its end. */
  children?: ReactNode;
}

export function FileHeading({ file, open, onToggle, children }: FileHeadingProps) {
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
        {file.generated && <span className="shrink-0 rounded-full border px-1.5 text-faint text-xs">Generated</span>}
      </button>
      {children}
    </div>
  );
}

interface ReviewedMarkProps {
  file: ChangedFile;
  reviewed: boolean;
  onMark: (reviewed: boolean) => void;
}

export function ReviewedMark({ file, reviewed, onMark }: ReviewedMarkProps) {
  return (
    <label className="flex h-6.5 cursor-pointer items-center gap-1.5 rounded-md border bg-raised px-2 pointer-coarse:h-8 text-soft hover:border-line-strong has-checked:border-accent/50 has-checked:text-accent">
      <input
        type="checkbox"
        aria-label={`Reviewed ${withNothingHidden(file.path)}`}
        checked={reviewed}
        className="size-3.5 accent-accent-solid"
        onChange={(event) => onMark(event.target.checked)}
      />
      Reviewed
    </label>
  );
}
