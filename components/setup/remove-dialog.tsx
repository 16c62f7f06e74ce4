import { Trash2 } from "lucide-react";
import { api } from "@/components/data/api";
import { useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { EntryProps } from "./entry-dialog";
import { EditFaults } from "./form/edit-faults";

const REMOVALS = {
  profile: { remove: api.removeProfile, consequence: "Swarms that have started keep their copy of it." },
  endpoint: { remove: api.removeEndpoint, consequence: "Swarms that have started can no longer reach it." },
  webhook: { remove: api.removeWebhook, consequence: "Messages that still wait for it will not arrive." },
};

export function RemoveDialog({ config, noun, name, onClose }: OverlayProps & EntryProps) {
  const edit = useConfigEdit(config);
  const { remove, consequence } = REMOVALS[noun];
  return (
    <Dialog
      title={`Remove the ${noun} “${name}”?`}
      onClose={onClose}
      onSubmit={() => edit.mutate((version) => remove({ version, name }), { onSuccess: onClose })}
      actions={<SubmitButton label="Remove" variant="danger" icon={Trash2} disabled={edit.isPending} />}
    >
      <p className="text-soft">It is taken out of the config. {consequence}</p>
      <EditFaults edit={edit} />
    </Dialog>
  );
}
