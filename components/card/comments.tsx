import { Undo2 } from "lucide-react";
import { Allowed } from "@/components/actions/allowed";
import { usePerform } from "@/components/actions/perform";
import { followingUp } from "@/components/actions/review-actions";
import { useMessage } from "@/components/actions/use-message";
import { useMaySendBack } from "@/components/review/decision";
import { UnsentFeedback } from "@/components/review/unsent-feedback";
import { ROLE_LOOKS } from "@/components/status/actors";
import { Button, SubmitButton } from "@/components/ui/button";
import { Clamp } from "@/components/ui/clamp";
import { TextArea } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { withModifier } from "@/components/ui/kbd";
import { Prose } from "@/components/ui/prose";
import { Moment } from "@/components/ui/time";
import { useDraft } from "@/components/ui/use-draft";
import type { Comment } from "@/lib/board/comment";
import { OWNER } from "@/lib/board/event";
import type { CardDetail } from "@/lib/contract/views";
import { Section } from "./section";

export function Comments({ card }: { card: CardDetail }) {
  return (
    <Section title="Comments" note={card.status === "done" ? undefined : "Its next run reads them"}>
      <ol className="space-y-3 py-1 empty:hidden">
        {card.comments.map((comment) => (
          <CommentRow key={`${comment.at} ${comment.author.name} ${comment.text}`} comment={comment} />
        ))}
      </ol>
      {card.status !== "review" && !card.reopenable && <UnsentFeedback card={card} />}
      <Allowed to="commentCard">
        {card.status === "done" && <Unread card={card} />}
        <CommentBox verb="commentCard" id={card.id} noun="comment" label="Comment" />
      </Allowed>
    </Section>
  );
}

/** One who writes to a done card most likely wants a change, so their words are taken along to that form. */
function Unread({ card }: { card: CardDetail }) {
  const [comment, verdict] = [useDraft(`commentCard ${card.id}`), useDraft(`verdict ${card.id}`)];
  const [perform, maySendBack] = [usePerform(), useMaySendBack(card)];

  function ask() {
    verdict.setText([verdict.text, comment.text].filter(Boolean).join("\n\n"));
    comment.setText("");
    perform(followingUp(card.id));
  }

  return (
    <div className="flex flex-wrap items-center justify-between gap-x-2 gap-y-1">
      <p className="text-faint text-sm">This card is done, so nobody will read a comment.</p>
      {maySendBack && (
        <Button icon={Undo2} onClick={ask}>
          Ask for changes instead
        </Button>
      )}
    </div>
  );
}

export function CommentRow({ comment: { author, text, at } }: { comment: Comment }) {
  const { label, icon: Icon } = ROLE_LOOKS[author.role];
  const named = author.name !== OWNER.name;
  return (
    <li className="flex gap-2.5">
      <span className="grid size-6 shrink-0 place-items-center rounded-full bg-hover text-soft">
        <Icon />
      </span>
      <div className="min-w-0 flex-1">
        <p className="flex h-6 items-center gap-1.5 whitespace-nowrap text-faint text-sm">
          <span className="truncate font-medium text-ink">{named ? author.name : label}</span>
          {named && <span>{label} ·</span>}
          <Moment at={at} />
        </p>
        <Clamp>
          <Prose>{text}</Prose>
        </Clamp>
      </div>
    </li>
  );
}

interface CommentBoxProps {
  verb: "commentCard" | "addNote";
  id: string;
  noun: string;
  label: string;
}

export function CommentBox({ verb, id, noun, label }: CommentBoxProps) {
  const { form, field, ready } = useMessage(verb, id);
  return (
    <Form className="space-y-2" {...form}>
      <TextArea aria-label={`Your ${noun}`} placeholder={`Add a ${noun}`} rows={field.value ? 3 : 1} {...field} />
      {field.value && <SubmitButton label={label} shortcut={withModifier("↵")} disabled={!ready} />}
    </Form>
  );
}
