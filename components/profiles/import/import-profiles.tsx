import clsx from "clsx";
import { FileUp } from "lucide-react";
import { useRef, useState } from "react";
import { toast } from "sonner";
import { Faults } from "@/components/create/faults";
import { useProfileImport } from "@/components/data/profile-import";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Button } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import type { ImportChoices } from "@/lib/board/profile-import";
import { list } from "@/lib/board/words";
import { ImportPreview } from "./import-preview";

export function ImportProfiles() {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button icon={FileUp} onClick={() => setOpen(true)}>
        Import
      </Button>
      {open && <ImportDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function ImportDialog({ onClose }: OverlayProps) {
  const [choices, setChoices] = useState<ImportChoices>({});
  const [isOver, setOver] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const { files, choose, preview, isBusy, error, write } = useProfileImport(choices);

  function take(chosen: FileList | null) {
    // Consent to one file's commands is not consent to the next one's.
    setChoices({});
    choose([...(chosen ?? [])]);
  }

  function submit() {
    if (!preview?.diff || isBusy) return;
    write(preview.version, {
      onSuccess() {
        toast("Imported into the config.");
        onClose();
      },
    });
  }

  return (
    <Dialog
      wide
      title="Import profiles"
      onClose={onClose}
      onSubmit={submit}
      actions={
        <Button type="submit" variant="primary" disabled={!preview?.diff || isBusy}>
          Write to the config
        </Button>
      }
    >
      <fieldset
        aria-label="Files to import"
        className={clsx(
          "flex min-w-0 flex-wrap items-center justify-between gap-3 rounded-lg border border-dashed px-3",
          isOver ? "border-accent bg-accent/5" : "border-line-strong",
          files.length > 0 ? "py-2" : "py-8",
        )}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take(event.dataTransfer.files);
        }}
      >
        <p className="wrap-anywhere min-w-48 flex-1 text-soft">
          {files.length > 0 ? (
            list(files.map(({ name }) => name))
          ) : (
            <>
              Drop Claude Code subagents from <Code>.claude/agents</Code> here, or a Hermes <Code>config.yaml</Code>.
              You see the change before it is written.
            </>
          )}
        </p>
        <input
          ref={picker}
          type="file"
          multiple
          hidden
          onChange={({ target }) => {
            take(target.files);
            target.value = "";
          }}
        />
        <Button onClick={() => picker.current?.click()}>Choose files</Button>
      </fieldset>
      <Faults error={error} />
      {preview && <ImportPreview preview={preview} choices={choices} onChange={setChoices} />}
    </Dialog>
  );
}
