import { Trash2 } from "lucide-react";
import { api } from "@/components/data/api";
import { type Noun, useConfigEdit } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import type { ConfigView } from "@/lib/contract/setup";
import { EditFaults } from "./form/edit-faults";

const CONSEQUENCES: Record<Noun, string> = {
  profile: "It is taken out of the config. Swarms that have started keep their copy of it.",
  endpoint: "It is taken out of the config. Swarms that have started can no longer reach it.",
};

export function RemoveDialog({
  config,
  noun,
  name,
  onClose,
}: OverlayProps & { config: ConfigView; noun: Noun; name: string }) {
  const edit = useConfigEdit(config);
  const remove = noun === "profile" ? api.removeProfile : api.removeEndpoint;
  return (
    <Dialog
      title={`Remove the ${noun} “${name}”?`}
      onClose={onClose}
      onSubmit={() => edit.mutate((version) => remove({ version, name }), { onSuccess: onClose })}
      actions={
        <Button type="submit" variant="danger" icon={Trash2} disabled={edit.isPending}>
          Remove
        </Button>
      }
    >
      <p className="text-soft">{CONSEQUENCES[noun]}</p>
      <EditFaults edit={edit} />
    </Dialog>
  );
}
