import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { useEdit } from "@/components/data/editing";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, TextArea } from "@/components/ui/field";
import type { SwarmResult } from "@/lib/contract/views";
import { changesFrom } from "./changes";
import { EditedElsewhere, isOvertaken, SaveButton } from "./overtaken";

export function SwarmSettings({ swarm, onClose }: OverlayProps & { swarm: SwarmResult }) {
  const edit = useEdit(swarm.id, { quiet: true });
  const [first] = useState(swarm);
  const opened = { title: first.title, goal: first.goal ?? undefined, workers: first.workers.own ?? undefined };
  const overtaken = isOvertaken(first, swarm, edit);

  function save({ title = opened.title, goal, workers }: Record<string, string | undefined>) {
    const changes = changesFrom(opened, { title, goal, workers: Number(workers) || undefined });
    edit.mutate((api) => api.editSwarm({ id: swarm.id, seen: swarm.version, ...changes }), { onSuccess: onClose });
  }

  return (
    <Dialog
      title="Edit the swarm"
      onClose={onClose}
      onSubmit={save}
      actions={<SaveButton overtaken={overtaken} saving={edit} />}
    >
      {overtaken && <EditedElsewhere noun="swarm" />}
      <Field label="Title">
        <Input name="title" required defaultValue={opened.title} />
      </Field>
      <Field label="Goal" hint="Every card that starts from now on is told.">
        <TextArea name="goal" rows={4} defaultValue={opened.goal} />
      </Field>
      <Field label="Workers" hint="The most of its cards that run at once. The server's limit still applies.">
        <Input name="workers" type="number" min={1} placeholder="No limit of its own" defaultValue={opened.workers} />
      </Field>
      <Faults error={edit.error} />
    </Dialog>
  );
}
