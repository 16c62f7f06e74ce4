import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { PlanEditor } from "@/components/create/plan-editor";
import { useStartExperiment } from "@/components/data/experiments";
import type { OverlayProps } from "@/components/navigation/overlays";
import { routes } from "@/components/navigation/routes";
import { useBoard } from "@/components/navigation/use-board";
import { useLeave } from "@/components/navigation/use-leave";
import { SubmitButton } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field, Input } from "@/components/ui/field";
import { withModifier } from "@/components/ui/kbd";

const EXAMPLE = `title: One at a time or side by side
measure: time
trials: 5
tasks:
  - { goal: Make two files., check: test -f a && test -f b }
variants:
  - name: in-order
    sequential: true
    plan: &plan
      cards: [{ run: sleep 1; touch a }, { run: sleep 1; touch b }]
  - { name: side-by-side, plan: *plan }
`;

export function NewExperimentDialog({ onClose }: OverlayProps) {
  const [leave, board] = [useLeave(onClose), useBoard().name];
  const start = useStartExperiment();
  const [experiment, setExperiment] = useState("");
  const disabled = experiment.trim() === "" || start.isPending;
  const onSuccess = ({ id }: { id: string }) => leave(routes.experiment(board, id));

  return (
    <Dialog
      wide
      title="New experiment"
      onClose={onClose}
      onSubmit={({ base }) => disabled || start.mutate({ experiment, base: base?.trim(), fresh: true }, { onSuccess })}
      actions={<SubmitButton label="Start" shortcut={withModifier("↵")} disabled={disabled} />}
    >
      <PlanEditor label="Experiment" plan={experiment} example={EXAMPLE} onChange={setExperiment} error={start.error} />
      <Field label="Directory" hint="An absolute path, which the tasks’ relative dir and judge start from.">
        <Input name="base" placeholder="Optional" />
      </Field>
      <Faults error={start.error} />
    </Dialog>
  );
}
