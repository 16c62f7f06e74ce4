import clsx from "clsx";
import { FileText, FileUp } from "lucide-react";
import { useRef } from "react";
import { Button } from "@/components/ui/button";

interface FilePickerProps {
  file: File | undefined;
  /** What the file turned out to be. */
  note: string;
  /** A file is being dragged over the window. */
  held: boolean;
  onFile: (file: File) => void;
}

export function FilePicker({ file, note, held, onFile }: FilePickerProps) {
  const picker = useRef<HTMLInputElement>(null);
  const Icon = file ? FileText : FileUp;
  return (
    <div
      className={clsx(
        "flex items-center gap-3 rounded-lg border",
        file ? "px-3 py-2" : "flex-col border-dashed px-6 py-9 text-center",
        held ? "border-accent bg-accent/5" : "border-line-strong",
      )}
    >
      <Icon className="size-5 text-faint" />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{file?.name ?? "Drop a file of tasks here"}</p>
        <p role="status" className="text-balance text-sm text-soft">
          {file
            ? note
            : "A spec-kit tasks.md, a Markdown checklist, Beads, Task Master, CSV or TSV, a Hermes kanban.db, or a plan."}
        </p>
      </div>
      <Button onClick={() => picker.current?.click()}>{file ? "Change" : "Choose a file"}</Button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          const [chosen] = target.files ?? [];
          if (chosen) onFile(chosen);
          // Otherwise the same file could not be chosen twice in a row.
          target.value = "";
        }}
      />
    </div>
  );
}
