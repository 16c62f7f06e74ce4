import { Trash2, TriangleAlert } from "lucide-react";
import { Faults } from "@/components/create/faults";
import { api } from "@/components/data/api";
import { useConfigEdit, useUses } from "@/components/data/config";
import type { OverlayProps } from "@/components/navigation/overlays";
import { SubmitButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import type { ConfigView, Use } from "@/lib/contract/setup";
import type { EntryProps } from "./entry-dialog";
import { EditFaults } from "./form/edit-faults";

const REMOVALS = {
  profile: { remove: api.removeProfile, consequence: "Swarms that have started keep their copy of it." },
  endpoint: { remove: api.removeEndpoint, consequence: "Swarms that have started can no longer reach it." },
  webhook: { remove: api.removeWebhook, consequence: "Messages that still wait for it will not arrive." },
};

export function RemoveDialog({ config, noun, name, onClose }: OverlayProps & EntryProps) {
  const edit = useConfigEdit(config);
  const { data: uses, error } = useUses(noun, name);
  const { remove, consequence } = REMOVALS[noun];
  const blocking = uses?.filter(({ blocks }) => blocks) ?? [];
  const others = uses?.filter(({ blocks }) => !blocks) ?? [];
  const isReady = uses !== undefined && blocking.length === 0 && !edit.isPending;
  // Only uses that the person has been shown are overruled.
  const send = ({ version }: ConfigView) => remove({ version, name, ...(others.length > 0 && { force: true }) });
  return (
    <Dialog
      title={`Remove the ${noun} “${name}”?`}
      onClose={onClose}
      onSubmit={() => isReady && edit.mutate(send, { onSuccess: onClose })}
      actions={
        <SubmitButton
          label={others.length > 0 && blocking.length === 0 ? "Remove anyway" : "Remove"}
          variant="danger"
          icon={Trash2}
          disabled={!isReady}
        />
      }
    >
      <p className="text-soft">It is taken out of the config. {consequence}</p>
      <Uses tone="red" heading={`First choose another ${noun} for`} uses={blocking} />
      <Uses tone="amber" heading="These use it, and may fail without it" uses={others} />
      <Faults error={error} />
      <EditFaults edit={edit} />
    </Dialog>
  );
}

function Uses({ tone, heading, uses }: { tone: "red" | "amber"; heading: string; uses: Use[] }) {
  if (uses.length === 0) return null;
  return (
    <Callout role="alert" tone={tone} icon={TriangleAlert} heading={heading}>
      <ul className="list-disc space-y-0.5 pl-5">
        {[...new Set(uses.map(({ by }) => by))].map((by) => (
          <li key={by} className="first-letter:uppercase">
            {by.replace(/"(.*)"/, "“$1”")}
          </li>
        ))}
      </ul>
    </Callout>
  );
}
