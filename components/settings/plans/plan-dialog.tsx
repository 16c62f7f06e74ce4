import { History } from "lucide-react";
import { useState } from "react";
import { Faults } from "@/components/create/faults";
import { PlanEditor } from "@/components/create/plan-editor";
import { useMay } from "@/components/data/me";
import { type SavedText, useSavedText } from "@/components/data/saved-plans";
import type { OverlayProps } from "@/components/navigation/overlays";
import { Button, SubmitButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { withModifier } from "@/components/ui/kbd";
import { Moment } from "@/components/ui/time";
import { useSaving } from "./use-saving";

type PlanDialogProps = OverlayProps & { name: string };

/** A saved plan, for the owner to edit and for a reviewer to read. */
export function PlanDialog({ name, onClose }: PlanDialogProps) {
  const { data: saved, error } = useSavedText(name);
  const mayEdit = useMay()("savePlan");
  if (saved && mayEdit) return <EditPlan name={name} saved={saved} onClose={onClose} />;
  if (!saved && !error) return null;
  return (
    <Dialog wide title={`The plan “${name}”`} onClose={onClose}>
      {saved ? <PlanEditor tall plan={saved.text} error={null} /> : <Faults error={error} />}
    </Dialog>
  );
}

function EditPlan({ name, saved, onClose }: PlanDialogProps & { saved: SavedText }) {
  // Until something is typed, it shows whatever is saved.
  const [edit, setEdit] = useState<{ text: string; of: number }>();
  const text = edit?.text ?? saved.text;
  const saving = useSaving({ name, plan: text, board: saved.board }, onClose);
  const isOvertaken = edit !== undefined && edit.of !== saved.savedAt && !saving.isSent;
  const disabled = saving.disabled || isOvertaken || text === saved.text;
  const type = (typed: string) =>
    setEdit((before) => (typed === saved.text ? undefined : { text: typed, of: before?.of ?? saved.savedAt }));

  return (
    <Dialog
      wide
      tall
      title={`Edit the plan “${name}”`}
      onClose={onClose}
      onSubmit={() => disabled || saving.save(edit?.of)}
      actions={<SubmitButton label="Save" shortcut={withModifier("↵")} disabled={disabled} />}
    >
      {isOvertaken && (
        <Callout role="alert" tone="amber" icon={History} heading="This plan was saved again while you edited it">
          <details>
            <summary className="cursor-pointer">
              What was saved, <Moment at={saved.savedAt} />
            </summary>
            <pre className="mt-1.5 whitespace-pre-wrap rounded-md border bg-page p-2 font-mono text-sm">
              {saved.text}
            </pre>
          </details>
          <div className="flex flex-wrap gap-2">
            <Button onClick={() => setEdit({ text, of: saved.savedAt })}>Keep mine, to save over it</Button>
            <Button onClick={() => setEdit(undefined)}>Discard mine</Button>
          </div>
        </Callout>
      )}
      <PlanEditor tall {...saving.editor} onChange={type} />
      {saving.findings}
    </Dialog>
  );
}
