import { PencilLine } from "lucide-react";
import { SubmitButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";

interface Saving {
  isPending: boolean;
  isSuccess: boolean;
}

/** Whether someone else has edited a thing since its form opened. The form's own save changes the version too. */
export function isOvertaken(opened: { version: string }, now: { version: string }, saving: Saving): boolean {
  return now.version !== opened.version && !saving.isPending && !saving.isSuccess;
}

export function EditedElsewhere({ noun }: { noun: string }) {
  return (
    <Callout role="alert" tone="amber" icon={PencilLine} heading="Edited elsewhere">
      Someone has edited this {noun} since you opened it. Close this to see their version, or save over it.
    </Callout>
  );
}

export function SaveButton({ overtaken, saving }: { overtaken: boolean; saving: Saving }) {
  return <SubmitButton label={overtaken ? "Save over it" : "Save"} disabled={saving.isPending} />;
}
