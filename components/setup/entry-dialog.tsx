import { type ReactNode, useState } from "react";
import { api } from "@/components/data/api";
import { useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import type { ConfigView, Settings } from "@/lib/contract/setup";
import { EditFaults } from "./form/edit-faults";
import { rebase } from "./form/rebase";

const SAVES = {
  profile: { add: api.addProfile, edit: api.editProfile },
  endpoint: { add: api.addEndpoint, edit: api.editEndpoint },
  webhook: { add: api.addWebhook, edit: api.editWebhook },
};

export interface EntryProps {
  config: ConfigView;
  noun: keyof typeof SAVES;
  name: string;
}

type Entry = ReturnType<typeof useEntry>;

/** The entry that a dialog edits, or adds if there is no name yet. `opened` is what its fields held when it opened. */
export function useEntry(noun: EntryProps["noun"], existingName: string | undefined, settings: Settings = {}) {
  const [name, setName] = useState(existingName ?? "");
  const [opened] = useState(settings);
  return { noun, name, setName, opened, isNew: existingName === undefined };
}

/** Only a new entry can be named. */
export function NameField({ entry: { isNew, name, setName }, hint }: { entry: Entry; hint?: string }) {
  if (!isNew) return null;
  return (
    <Field label="Name" hint={hint}>
      <Input required value={name} onText={setName} />
    </Field>
  );
}

interface EntryDialogProps extends OverlayProps {
  config: ConfigView;
  entry: Entry;
  set: Settings;
  children: ReactNode;
}

/** Adds an entry to the config, or edits one. `set` is what its fields have changed. */
export function EntryDialog({ config, entry, set, onClose, children }: EntryDialogProps) {
  const { noun, name, isNew, opened } = entry;
  const edit = useConfigEdit(config);
  function send({ version, ...latest }: ConfigView) {
    if (isNew) return SAVES[noun].add({ version, name, set, strict: true });
    const settings = latest[`${noun}s`].find((other) => other.name === name)?.settings ?? opened;
    return SAVES[noun].edit({ version, name, set: rebase(set, opened, settings), strict: true });
  }
  return (
    <Dialog
      wide
      title={isNew ? `New ${noun}` : `Edit ${name}`}
      keep={`${noun} ${isNew ? "" : name}`}
      onClose={onClose}
      onSubmit={() => edit.isPending || edit.mutate(send, { onSuccess: onClose })}
      actions={<SubmitButton label={`Save ${noun}`} disabled={edit.isPending} />}
    >
      {children}
      <EditFaults edit={edit} name={name.trim()} />
    </Dialog>
  );
}
