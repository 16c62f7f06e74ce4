import type { ReactNode } from "react";
import { api } from "@/components/data/api";
import { useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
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

interface EntryDialogProps extends EntryProps, OverlayProps {
  isNew: boolean;
  /** What its fields held when it opened. */
  opened: Settings;
  set: Settings;
  children: ReactNode;
}

/** Adds an entry to the config, or edits one. `set` is what its fields have changed. */
export function EntryDialog({ config, noun, name, isNew, opened, set, onClose, children }: EntryDialogProps) {
  const edit = useConfigEdit(config);
  function send({ version, ...latest }: ConfigView) {
    if (isNew) return SAVES[noun].add({ version, name, set, strict: true });
    const settings = latest[`${noun}s`].find((entry) => entry.name === name)?.settings ?? opened;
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
