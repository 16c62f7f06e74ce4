import { useState } from "react";
import { useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Controls } from "@/components/setup/form/controls";
import { EditFaults } from "@/components/setup/form/edit-faults";
import { changesIn, type FieldSpec, textsOf } from "@/components/setup/form/fields";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { ConfigView, Settings } from "@/lib/contract/setup";

/** One section of the config, as a form. */
export interface ConfigSection {
  /** Finishes "Change …" and "Save …". */
  noun: string;
  fields: FieldSpec[];
  read(config: ConfigView): Settings;
  save(edit: { version: string; set: Settings }): Promise<ConfigView>;
}

export function SectionDialog({
  config,
  section,
  onClose,
}: OverlayProps & { config: ConfigView; section: ConfigSection }) {
  const { noun, fields, read, save } = section;
  const edit = useConfigEdit(config);
  const [opened] = useState(read(config));
  const [texts, setTexts] = useState(textsOf(fields, opened));
  const send = (version: string) => save({ version, set: changesIn(fields, texts, opened) });
  return (
    <Dialog
      wide={fields.some(({ wide }) => !wide)}
      title={`Change ${noun}`}
      onClose={onClose}
      onSubmit={() => edit.isPending || edit.mutate(send, { onSuccess: onClose })}
      actions={
        <Button type="submit" variant="primary" disabled={edit.isPending}>
          Save {noun}
        </Button>
      }
    >
      <Controls fields={fields} texts={texts} onChange={setTexts} />
      <EditFaults edit={edit} />
    </Dialog>
  );
}
