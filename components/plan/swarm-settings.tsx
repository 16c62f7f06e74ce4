import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { useEdit } from "@/components/data/editing";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, TextArea } from "@/components/ui/field";
import type { SwarmResult } from "@/lib/contract/views";
import { changesFrom } from "./changes";

export function SwarmSettings({ swarm, onClose }: OverlayProps & { swarm: SwarmResult }) {
  const edit = useEdit(swarm.id, { quiet: true });
  const [opened] = useState({
    title: swarm.title,
    goal: swarm.goal ?? undefined,
    workers: swarm.workers.own ?? undefined,
  });

  function save({ title = opened.title, goal, workers }: Record<string, string | undefined>) {
    const changes = changesFrom(opened, { title, goal, workers: Number(workers) || undefined });
    edit.mutate((api) => api.editSwarm({ id: swarm.id, ...changes }), { onSuccess: onClose });
  }

  return (
    <Dialog
      title="Edit the swarm"
      onClose={onClose}
      onSubmit={save}
      actions={
        <Button type="submit" variant="primary">
          Save
        </Button>
      }
    >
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
