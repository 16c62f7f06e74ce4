import { useState } from "react";
import { PlanEditor } from "@/components/create/plan-editor";
import { usePlans } from "@/components/data/settings";
import type { OverlayProps } from "@/components/navigation/overlays";
import { useBoard } from "@/components/navigation/use-board";
import { ReplaceChoice } from "@/components/reuse/replace-choice";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { useSaving } from "./use-saving";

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
  const [typedName, setName] = useState("");
  const [plan, setPlan] = useState("");
  const name = typedName.trim();
  const saving = useSaving({ name, plan, board }, onClose);
  const replaces = usePlans().data?.some((saved) => saved.name === name) && !saving.isSent;

  return (
    <Dialog
      wide
      tall
      title="Save a plan"
      onClose={onClose}
      onSubmit={() => saving.disabled || saving.save()}
      actions={<SubmitButton label={replaces ? "Replace the plan" : "Save"} disabled={saving.disabled} />}
    >
      <Field label="Name" hint="Letters, digits, dots and dashes.">
        <Input required value={typedName} onText={setName} />
      </Field>
      {replaces && <ReplaceChoice noun="plan" name={name} />}
      <PlanEditor {...saving.editor} example={EXAMPLE} takesFocus={false} onChange={setPlan} />
      {saving.findings}
    </Dialog>
  );
}
