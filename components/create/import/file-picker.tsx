import clsx from "clsx";
import { FileText, FileUp } from "lucide-react";
import { type ReactNode, useRef } from "react";
import { Button } from "@/components/ui/button";
import { FileInput } from "@/components/ui/file-input";
import { list } from "@/lib/board/words";
import type { Intake } from "./intake";

interface FilePickerProps extends Intake {
  /** Of the files that are chosen. */
  names: string[];
  /** What to choose or, after that, what it turned out to be. */
  children: ReactNode;
}

export function FilePicker({ names, held, offer, children }: FilePickerProps) {
  const picker = useRef<HTMLInputElement>(null);
  const isChosen = names.length > 0;
  const Icon = isChosen ? FileText : FileUp;
  return (
    <div
      className={clsx(
        "flex items-center gap-3 rounded-lg border",
        isChosen ? "px-3 py-2" : "flex-col border-dashed px-6 py-9 text-center",
        held ? "border-accent bg-accent/5" : "border-line-strong",
      )}
    >
      <Icon className="size-5 text-faint" />
      <div className="min-w-0 flex-1">
        <p className="truncate font-medium">{isChosen ? list(names) : "Drop a file here"}</p>
        <p role="status" className="text-balance text-sm text-soft">
          {children}
        </p>
      </div>
      <Button onClick={() => picker.current?.click()}>{isChosen ? "Change" : "Choose a file"}</Button>
      <FileInput ref={picker} onFiles={offer} />
    </div>
  );
}
