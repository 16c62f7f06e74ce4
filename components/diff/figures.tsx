import { FileMinus, FilePen, FilePlus, FileSymlink } from "lucide-react";
import { TONES } from "@/components/ui/tone";
import { sum } from "@/lib/board/lists";
import { count } from "@/lib/board/words";
import type { ChangedFile } from "./parse";

const CHANGES = {
  added: { label: "Added", icon: FilePlus, tone: "green" },
  deleted: { label: "Deleted", icon: FileMinus, tone: "red" },
  renamed: { label: "Renamed", icon: FileSymlink, tone: "violet" },
  edited: { label: "Changed", icon: FilePen, tone: "neutral" },
} as const;

export function ChangeIcon({ file }: { file: ChangedFile }) {
  const { label, icon: Icon, tone } = CHANGES[file.change];
  return <Icon role="img" aria-label={label} className={TONES[tone]} />;
}

type CountsProps = Pick<ChangedFile, "added" | "removed"> & Partial<Pick<ChangedFile, "binary" | "link" | "hunks">>;

export function Counts({ added, removed, binary, link, hunks }: CountsProps) {
  if (link && hunks?.length === 0)
    return <span className="shrink-0 font-mono font-normal text-faint text-xs">link</span>;
  return (
    <span className="inline-flex shrink-0 gap-1.5 font-mono font-normal text-xs">
      {binary && <span className="text-faint">binary</span>}
      {added > 0 && <span className="text-green">+{added.toLocaleString("en")}</span>}
      {removed > 0 && <span className="text-red">−{removed.toLocaleString("en")}</span>}
    </span>
  );
}

export function Totals({ files }: { files: ChangedFile[] }) {
  return (
    <span className="inline-flex items-baseline gap-2 whitespace-nowrap text-sm text-soft">
      {count(files.length, "file")}{" "}
      <Counts added={sum(files, (file) => file.added)} removed={sum(files, (file) => file.removed)} />
    </span>
  );
}
