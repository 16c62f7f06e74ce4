import { MessageSquare } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { usePendingVerbs, useVerb } from "@/components/data/verbs";
import { useStrandedComments } from "@/components/diff/line-comments";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Clamp } from "@/components/ui/clamp";
import { useDraft } from "@/components/ui/use-draft";
import type { CardDetail } from "@/lib/contract/views";

/** Stands in for the verdict form, when someone else's verdict has taken that away from under a reviewer. */
export function UnsentFeedback({ card }: { card: CardDetail }) {
  const draft = useDraft(`verdict ${card.id}`);
  const comments = useStrandedComments(card.runs);
  const discard = () => {
    draft.setText("");
    comments.clear();
  };
  const { mutate } = useVerb(discard);
  const isSending = usePendingVerbs().some(({ input }) => "id" in input && input.id === card.id);
  const text = [draft.text.trim(), comments.text].filter(Boolean).join("\n\n");
  if (!text || isSending) return null;

  return (
    <div className="max-h-[40dvh] w-full overflow-y-auto">
      <Callout
        role="region"
        aria-label="Unsent feedback"
        tone="amber"
        icon={MessageSquare}
        heading="Your feedback was not sent"
      >
        <Clamp short>
          <p className="wrap-anywhere whitespace-pre-wrap">{text}</p>
        </Clamp>
        <div className="flex flex-wrap items-center gap-2">
          <Allowed to="commentCard">
            <Button onClick={() => mutate({ name: "commentCard", input: { id: card.id, text } })}>
              Send as a comment
            </Button>
          </Allowed>
          <Button variant="quiet" onClick={discard}>
            Discard
          </Button>
          {card.status !== "done" && <p className="text-sm text-soft">Or leave it for the next review.</p>}
        </div>
      </Callout>
    </div>
  );
}
