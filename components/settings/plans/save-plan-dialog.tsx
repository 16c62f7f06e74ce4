import { useState } from "react";
import { toast } from "sonner";
import { offerRestore } from "@/components/actions/trash";
import { Faults } from "@/components/create/faults";
import { PlanEditor } from "@/components/create/plan-editor";
import { usePlans, useSavePlan } from "@/components/data/settings";
import type { OverlayProps } from "@/components/navigation/overlays";
import { useBoard } from "@/components/navigation/use-board";
import { ReplaceChoice } from "@/components/reuse/replace-choice";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";

const EXAMPLE = `title: Measure a folder
inputs:
  folder: { description: The folder to measure., default: . }
cards:
  - key: size
    title: Add up its files
    run: du -sh -- "$MUSTER_INPUT_FOLDER"
`;

export function SavePlanDialog({ onClose }: OverlayProps) {
  const board = useBoard().name;
  const save = useSavePlan();
  const [name, setName] = useState("");
  const [plan, setPlan] = useState("");
  const replaces = usePlans().data?.some((saved) => saved.name === name.trim()) && !save.isPending;
  const disabled = plan.trim() === "" || save.isPending;

  function onSuccess({ name, replaced, warnings }: { name: string; replaced: boolean; warnings: string[] }) {
    if (replaced) offerRestore(`Replaced the plan “${name}”.`, `plan:${name}`);
    for (const warning of warnings) toast(warning);
    onClose();
  }

  return (
    <Dialog
      wide
      title="Save a plan"
      onClose={onClose}
      onSubmit={() => disabled || save.mutate({ name: name.trim(), plan, board }, { onSuccess })}
      actions={<SubmitButton label={replaces ? "Replace the plan" : "Save"} disabled={disabled} />}
    >
      <Field label="Name" hint="Letters, digits, dots and dashes.">
        <Input required value={name} onText={setName} />
      </Field>
      {replaces && <ReplaceChoice noun="plan" name={name.trim()} />}
      <PlanEditor plan={plan} example={EXAMPLE} onChange={setPlan} error={save.error} />
      <Faults error={save.error} />
    </Dialog>
  );
}
