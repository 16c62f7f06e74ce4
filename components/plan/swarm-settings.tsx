import { SlidersHorizontal } from "lucide-react";
import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { useEdit } from "@/components/data/editing";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input, TextArea } from "@/components/ui/field";
import type { SwarmResult } from "@/lib/contract/views";

export function SwarmSettings({ swarm }: { swarm: SwarmResult }) {
  const [open, setOpen] = useState(false);
  const edit = useEdit(swarm.id, { quiet: true });
  const close = () => setOpen(false);

  function save({ title, goal, workers }: Record<string, string | undefined>) {
    const changes = { title, goal, workers: Number(workers) || undefined };
    edit.mutate((api) => api.editSwarm({ id: swarm.id, ...changes, unset: ["goal", "workers"] }), { onSuccess: close });
  }

  return (
    <>
      <Button variant="quiet" icon={SlidersHorizontal} onClick={() => setOpen(true)}>
        Goal and limit
      </Button>
      {open && (
        <Dialog
          title="Edit the swarm"
          onClose={close}
          onSubmit={save}
          actions={
            <Button type="submit" variant="primary">
              Save
            </Button>
          }
        >
          <Field label="Title">
            <Input name="title" required defaultValue={swarm.title} />
          </Field>
          <Field label="Goal" hint="Every card that starts from now on is told.">
            <TextArea name="goal" rows={4} defaultValue={swarm.goal ?? ""} />
          </Field>
          <Field label="Workers" hint="The most of its cards that run at once. The server's limit still applies.">
            <Input
              name="workers"
              type="number"
              min={1}
              placeholder="No limit of its own"
              defaultValue={swarm.workers.own ?? ""}
            />
          </Field>
          <Faults error={edit.error} />
        </Dialog>
      )}
    </>
  );
}
