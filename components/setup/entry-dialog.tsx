import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { ConfigView, Settings } from "@/lib/contract/setup";
import { EditFaults } from "./form/edit-faults";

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

type EntryDialogProps = EntryProps & OverlayProps & { isNew: boolean; set: Settings; children: ReactNode };

/** Adds an entry to the config, or edits one. `set` is what its fields have changed. */
export function EntryDialog({ config, noun, name, isNew, set, onClose, children }: EntryDialogProps) {
  const edit = useConfigEdit(config);
  const send = (version: string) => SAVES[noun][isNew ? "add" : "edit"]({ version, name, set });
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
