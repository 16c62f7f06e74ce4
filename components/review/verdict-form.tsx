import clsx from "clsx";
import { Check, MessageSquare, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useVerb } from "@/components/data/verbs";
import { asFeedback, useLineComments } from "@/components/diff/line-comments";
import { Button } from "@/components/ui/button";
import { CONTROL } from "@/components/ui/field";
import { Form, submitOnModifiedEnter } from "@/components/ui/form";
import { withModifier } from "@/components/ui/kbd";
import { useDraft } from "@/components/ui/use-draft";
import { count } from "@/lib/board/words";
import type { CardDetail } from "@/lib/contract/views";

/** The run whose work a review is about. */
export function workUnderReview({ runs }: CardDetail): string | undefined {
  return runs.findLast(({ purpose }) => purpose === "work")?.id;
}

interface VerdictFormProps {
  card: CardDetail;
  onGiven?: () => void;
  /** They stand beside its buttons. */
  children?: ReactNode;
}

/** A verdict names the run that is on screen, so the server refuses it if the work has been redone meanwhile. */
export function VerdictForm({ card, onGiven, children }: VerdictFormProps) {
  const run = workUnderReview(card);
  const draft = useDraft(`verdict ${card.id}`);
  const comments = useLineComments(run ?? card.id);
  const { mutate, isPending } = useVerb(() => {
    draft.clear(draft.text);
    comments.clear();
    onGiven?.();
  });
  const text = [draft.text.trim(), ...asFeedback(comments.written)].filter(Boolean).join("\n\n");
  const input = { id: card.id, run };

  return (
    <Form
      aria-label="Verdict"
      className="@container"
      onKeyDown={submitOnModifiedEnter}
      onSend={() => text && !isPending && mutate({ name: "requestChanges", input: { ...input, text } })}
    >
      <div className="flex @3xl:flex-row flex-col @3xl:items-end gap-2">
        <textarea
          aria-label="Your feedback"
          placeholder="To request changes, say what should change"
          rows={1}
          value={draft.text}
          className={clsx(CONTROL, "field-sizing-content max-h-40 resize-none py-1.5")}
          onChange={(event) => draft.setText(event.target.value)}
        />
        <div className="flex shrink-0 flex-wrap items-center gap-2 @3xl:pb-0.5">
          <Button
            icon={Check}
            variant={text ? "plain" : "primary"}
            disabled={isPending}
            // The first click of a double click may have put the next review under the pointer.
            onClick={({ detail }) =>
              detail < 2 && mutate({ name: "approveCard", input: { ...input, text: text || undefined } })
            }
          >
            Approve
          </Button>
          <Button
            type="submit"
            icon={Undo2}
            variant={text ? "primary" : "plain"}
            shortcut={text ? withModifier("↵") : undefined}
            disabled={!text || isPending}
          >
            Request changes
          </Button>
          {children}
        </div>
      </div>
      {comments.written.length > 0 && (
        <p className="mt-2 flex items-center gap-1.5 text-sm text-soft">
          <MessageSquare className="text-accent" />
          Your feedback includes {count(comments.written.length, "line comment")}.
        </p>
      )}
    </Form>
  );
}
