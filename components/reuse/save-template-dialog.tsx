import { useState } from "react";
import { toast } from "sonner";
import { Faults } from "@/components/create/faults";
import { useSaveTemplate, useTemplates } from "@/components/data/planning";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import type { ReuseProps } from "./reuses";

export function SaveTemplateDialog({ swarm, onClose }: ReuseProps) {
  const save = useSaveTemplate();
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const replaces = useTemplates().data?.some((each) => each.name === name && !each.builtIn) && !save.isPending;

  function onSuccess() {
    toast(`Saved. “${name}” is now among the templates of New swarm.`);
    onClose();
  }

  return (
    <Dialog
      title="Save as a template"
      onClose={onClose}
      onSubmit={({ description }) => save.mutate({ name, description, swarm: swarm.id }, { onSuccess })}
      actions={<SubmitButton label={replaces ? "Replace the template" : "Save"} disabled={save.isPending} />}
    >
      <p className="text-soft">It keeps the phases and the cards, and leaves out the board and the directory.</p>
      <Field
        label="Name"
        hint={replaces ? "A template has this name, and will be replaced." : "Letters, digits, dots and dashes."}
      >
        <Input required value={typed} onText={setTyped} />
      </Field>
      <Field label="Description">
        <Input name="description" placeholder={swarm.title} />
      </Field>
      <Faults error={save.error} />
    </Dialog>
  );
}
