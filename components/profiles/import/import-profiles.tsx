import { useState } from "react";
import { toast } from "sonner";
import { Faults } from "@/components/create/faults";
import { FilePicker } from "@/components/create/import/file-picker";
import { useIntake } from "@/components/create/import/intake";
import { useProfileImport } from "@/components/data/profile-import";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Dialog } from "@/components/ui/dialog";
import type { ImportChoices } from "@/lib/board/profile-import";
import { ImportPreview } from "./import-preview";

export function ImportProfilesDialog({ first = [], onClose }: OverlayProps & { first?: File[] }) {
  const [chosen, setChosen] = useState({ files: first, serial: 0 });
  const [choices, setChoices] = useState<ImportChoices>({});
  const { preview, isBusy, error, write } = useProfileImport(chosen, choices);
  const intake = useIntake("profiles", take, onClose);

  function take(files: File[]) {
    write.reset();
    setChosen({ files, serial: chosen.serial + 1 });
    // Consent to one file's commands is not consent to the next one's.
    setChoices({});
  }

  function submit() {
    if (!preview?.diff || isBusy) return;
    write.mutate(preview.input, {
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
      actions={<SubmitButton label="Write to the config" disabled={!preview?.diff || isBusy} />}
    >
      <FilePicker names={chosen.files.map(({ name }) => name)} {...intake}>
        Claude Code subagents from <Code>.claude/agents</Code>, or a Hermes <Code>config.yaml</Code>. You see the change
        before it is written.
      </FilePicker>
      <Faults error={error} />
      {preview && <ImportPreview preview={preview} choices={choices} onChange={setChoices} />}
    </Dialog>
  );
}
