import { FileInput, FileOutput } from "lucide-react";
import { useState } from "react";
import { Button } from "@/components/ui/button";
import { ExportBoardDialog } from "./export-dialog";
import { ImportArchiveDialog } from "./import-archive-dialog";

export function ExportBoardButton({ board }: { board: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={FileOutput} aria-label={`Export ${board}`} onClick={() => setOpen(true)}>
        Export
      </Button>
      {open && <ExportBoardDialog board={board} onClose={() => setOpen(false)} />}
    </>
  );
}

export function ImportArchiveButton() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={FileInput} onClick={() => setOpen(true)}>
        Import an archive
      </Button>
      {open && <ImportArchiveDialog onClose={() => setOpen(false)} />}
    </>
  );
}
