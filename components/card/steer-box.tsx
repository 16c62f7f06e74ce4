import { cardActions } from "@/components/actions/card-actions";
import { ActionButton } from "@/components/actions/perform";
import { useMessage } from "@/components/actions/use-message";
import { useTranscriptTails } from "@/components/data/transcript";
import { Feedback } from "@/components/transcript/feedback";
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
      {!ended && <OnTheirWay card={card} />}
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

/** What was sent stands here until the transcript shows that the agent has read it. */
function OnTheirWay({ card }: { card: CardDetail }) {
  const [tail] = useTranscriptTails(card.told.length > 0 ? card.runs.slice(-1) : []);
  const readAt = tail?.data?.entries.findLast(({ kind }) => kind === "feedback")?.at ?? 0;
  const unread = card.told.filter(({ at }) => at > readAt);
  if (unread.length === 0 || tail?.isPending) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section aria-label="Sent" tabIndex={0} className="-mt-2 flex max-h-36 flex-col-reverse overflow-y-auto">
      <div>
        {unread.map(({ author, text, at }) => (
          <Feedback key={`${at} ${text}`} from={author} text={text} />
        ))}
      </div>
    </section>
  );
}
