import { useState } from "react";
import { toast } from "sonner";
import { offerRestore } from "@/components/actions/trash";
import { Faults } from "@/components/create/faults";
import { useSaveTemplate, useTemplates } from "@/components/data/planning";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { LeftBehind } from "./left-behind";
import { ReplaceChoice } from "./replace-choice";
import type { ReuseProps } from "./reuses";

export function SaveTemplateDialog({ swarm, onClose }: ReuseProps) {
  const save = useSaveTemplate();
  const [typed, setTyped] = useState("");
  const name = typed.trim();
  const replaces = useTemplates().data?.some((each) => each.name === name && !each.builtIn) && !save.isPending;

  function onSuccess({ replaced }: { replaced: boolean }) {
    if (replaced) offerRestore(`Replaced the template “${name}”.`, `template:${name}`);
    else toast(`Saved. “${name}” is now among the templates of New swarm.`);
    onClose();
  }

  return (
    <Dialog
      title="Save as a template"
      onClose={onClose}
      onSubmit={({ description, all }) =>
        save.mutate({ name, description, all: all !== undefined, swarm: swarm.id }, { onSuccess })
      }
      actions={<SubmitButton label={replaces ? "Replace the template" : "Save"} disabled={save.isPending} />}
    >
      <p className="text-soft">
        It keeps the phases, the cards and how they work, and leaves out the board and the directory.
      </p>
      <Field label="Name" hint="Letters, digits, dots and dashes.">
        <Input required value={typed} onText={setTyped} />
      </Field>
      {replaces && <ReplaceChoice noun="template" name={name} />}
      <Field label="Description">
        <Input name="description" placeholder={swarm.title} />
      </Field>
      <LeftBehind template swarmId={swarm.id} />
      <Faults error={save.error} />
    </Dialog>
  );
}
