import { FileUp } from "lucide-react";
import { useState } from "react";
import { useFileDrop } from "@/components/ui/use-file-drop";
import { NewSwarmDialog } from "../new-swarm-dialog";

/** The whole window, while no dialog is open: one that is may hold typed text, or take the file itself. */
export function DropZone() {
  const [file, setFile] = useState<File>();
  const held = useFileDrop(setFile, () => !document.querySelector("[role=dialog]"));
  if (file) return <NewSwarmDialog first="file" file={file} onClose={() => setFile(undefined)} />;
  if (!held) return null;
  return (
    <div className="pointer-events-none fixed inset-2 z-50 grid place-items-center rounded-xl border-2 border-accent border-dashed bg-page/85">
      <p className="flex items-center gap-2 font-semibold text-accent text-lg">
        <FileUp /> Drop it to preview it as a swarm
      </p>
    </div>
  );
}
