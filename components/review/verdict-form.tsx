import clsx from "clsx";
import { Check, MessageSquare, Undo2 } from "lucide-react";
import { type ReactNode, useEffect, useState } from "react";
import { toast } from "sonner";
import { useCardDiff } from "@/components/data/changes";
import { noteSeen, useSeenCommit } from "@/components/data/seen-commit";
import { useVerb, verdictToast } from "@/components/data/verbs";
import { asFeedback, useLineComments, useStrandedComments } from "@/components/diff/line-comments";
import { WorkChanged } from "@/components/diff/work-changed";
import { approvalLabel, awaitsAcceptance, kindsOf } from "@/components/status/flags";
import { Button } from "@/components/ui/button";
import { CONTROL } from "@/components/ui/field";
import { Form, submitOnModifiedEnter } from "@/components/ui/form";
import { withModifier } from "@/components/ui/kbd";
import { useDraft } from "@/components/ui/use-draft";
import { count } from "@/lib/board/words";
import { awaitsChoice } from "@/lib/contract/fan-out";
import type { CardDetail } from "@/lib/contract/views";

/** The run whose work a review is about. */
export function workUnderReview({ runs }: CardDetail): string | undefined {
  return runs.findLast(({ purpose }) => purpose === "work")?.id;
}

interface VerdictFormProps {
  card: CardDetail;
  /** Before this form appeared, the screen showed earlier work. */
  redone?: boolean;
  /** The reviewer has been told that the work changed, and wants to see it. */
  onLook: () => void;
  onGiven?: () => void;
  /** Keys work its controls, and are printed on them. */
  keyed?: boolean;
  /** They stand beside its buttons. */
  children?: ReactNode;
}

/** A verdict names the run and the commit that are on screen, so the server refuses it if either has changed. */
export function VerdictForm({ card, redone, onLook, onGiven, keyed, children }: VerdictFormProps) {
  const run = workUnderReview(card);
  const diff = useCardDiff(card, card.branch !== null);
  const isDone = card.status === "done";
  const seenCommit = useSeenCommit(card);
  // A done card has no worktree to edit, so its run says all.
  const [commit, latest] = isDone ? [] : [seenCommit, diff.data?.commit ?? seenCommit];
  const [seenRun, seeRun] = useState(run);
  const hasChanged = redone || seenRun !== run || latest !== commit;
  const draft = useDraft(`verdict ${card.id}`);
  const comments = useLineComments(run ?? card.id);
  const { mutate, isPending } = useVerb(() => {
    draft.clear(draft.text);
    comments.clear();
    onGiven?.();
  });
  const text = [draft.text.trim(), ...asFeedback(comments.written)].filter(Boolean).join("\n\n");
  const input = { id: card.id, run, commit };
  const isReading = card.branch !== null && !diff.data && !diff.error;
  const isHeld = isPending || isReading || hasChanged;

  // Rework has moved the lines of earlier comments, so they join the feedback, where each quotes its line.
  const stranded = useStrandedComments(card.runs.filter(({ id }) => id !== run));
  useEffect(() => {
    if (!stranded.text) return;
    stranded.clear();
    draft.setText([draft.text.trim(), stranded.text].filter(Boolean).join("\n\n"));
  });

  // The form now says it, and the toast would cover the buttons.
  useEffect(() => {
    if (hasChanged) toast.dismiss(verdictToast(card.id));
  }, [hasChanged, card.id]);

  function look() {
    noteSeen(card, latest);
    seeRun(run);
    onLook();
  }

  return (
    <Form
      aria-label="Verdict"
      className="@container space-y-2"
      onKeyDown={submitOnModifiedEnter}
      onSend={() => text && !isHeld && mutate({ name: "requestChanges", input: { ...input, text } })}
    >
      {hasChanged && <WorkChanged onLook={look}>Look at it again before you give a verdict.</WorkChanged>}
      <div className="flex @3xl:flex-row flex-col @3xl:items-end gap-2">
        <textarea
          aria-label="Your feedback"
          placeholder={
            awaitsChoice(card)
              ? "If none will do, say what they should change"
              : `To ${isDone ? "ask for" : "request"} changes, say what should change`
          }
          aria-keyshortcuts={keyed ? "R" : undefined}
          rows={1}
          value={draft.text}
          className={clsx(CONTROL, "field-sizing-content max-h-40 resize-none py-1.5")}
          onChange={(event) => draft.setText(event.target.value)}
        />
        <div className="flex shrink-0 flex-wrap items-center gap-2 @3xl:pb-0.5">
          {(!isDone || awaitsAcceptance(card)) && (
            <Button
              icon={Check}
              shortcut={keyed ? "A" : undefined}
              aria-keyshortcuts={keyed ? "A" : undefined}
              variant={text || awaitsChoice(card) ? "plain" : "primary"}
              title={awaitsChoice(card) ? "Takes the smallest change that has no flag" : undefined}
              disabled={isHeld}
              onClick={() =>
                mutate({ name: "approveCard", input: { ...input, flags: kindsOf(card), text: text || undefined } })
              }
            >
              {isDone ? "Accept" : approvalLabel(card)}
            </Button>
          )}
          <Button
            type="submit"
            icon={Undo2}
            variant={text ? "primary" : "plain"}
            shortcut={text ? withModifier("↵") : keyed ? "R" : undefined}
            disabled={!text || isHeld}
          >
            {isDone ? "Ask for changes" : "Request changes"}
          </Button>
          {children}
        </div>
      </div>
      {comments.written.length > 0 && (
        <p className="flex items-center gap-1.5 text-sm text-soft">
          <MessageSquare className="text-accent" />
          Your feedback includes {count(comments.written.length, "line comment")}.
        </p>
      )}
    </Form>
  );
}
