import { Button, SubmitButton } from "@/components/ui/button";
import { withModifier } from "@/components/ui/kbd";

/** Enter presses a form's first submit button, so the main one comes first and is only drawn last. */
export function StartOrDraft({ label, disabled }: { label: string; disabled: boolean }) {
  return (
    <>
      <SubmitButton label={label} shortcut={withModifier("↵")} disabled={disabled} className="order-last" />
      <Button type="submit" name="draft" value="true" disabled={disabled}>
        Save as draft
      </Button>
    </>
  );
}
