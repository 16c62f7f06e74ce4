import { cardActions } from "@/components/actions/card-actions";
import { ActionButton } from "@/components/actions/perform";
import { useMessage } from "@/components/actions/use-message";
import { SubmitButton } from "@/components/ui/button";
import { TextArea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { withModifier } from "@/components/ui/kbd";
import { hasEnded } from "@/lib/board/card";
import type { CardDetail } from "@/lib/contract/views";

/** It stays for as long as it holds text, whatever becomes of the card. */
export function SteerBox({ card }: { card: CardDetail }) {
  const ended = hasEnded(card.status);
  const running = card.status === "running";
  const { form, field, ready, sent } = useMessage("steerCard", card.id, !ended);
  if (!running && card.status !== "queued" && field.value === "") return null;

  const { cancel } = cardActions(card);
  const when = running ? "before its next turn" : "when it starts";
  return (
    <Form aria-label="Steer" className="shrink-0 space-y-2 border-t px-5 py-3" {...form}>
      <TextArea aria-label="Message to the agent" placeholder="Steer the agent" rows={2} {...field} />
      <div className="flex items-center gap-2">
        <p aria-live="polite" className="mr-auto text-faint text-sm">
          {ended ? "The card ended before this was sent." : `${sent ? "Sent. " : ""}It reads this ${when}.`}
        </p>
        {running && cancel && <ActionButton action={cancel} />}
        <SubmitButton label="Send" shortcut={withModifier("↵")} disabled={!ready} />
      </div>
    </Form>
  );
}
