import { RefreshCw } from "lucide-react";
import { type ComponentProps, useState } from "react";
import { Verifications } from "@/components/card/verifications";
import { useCard } from "@/components/data/cards";
import { useCardDiff } from "@/components/data/changes";
import { useMay } from "@/components/data/me";
import { DiffDialog } from "@/components/diff/diff-dialog";
import { useLineComments } from "@/components/diff/line-comments";
import { StatusBadge } from "@/components/status/status";
import { Button } from "@/components/ui/button";
import type { CardDetail } from "@/lib/contract/views";
import { Submission } from "./submission";
import { VerdictForm, workUnderReview } from "./verdict-form";

type Passing = Pick<ComponentProps<typeof DiffDialog>, "start" | "diff" | "onClose">;

/** A card's result and its diff, with the verdict below them while it awaits one. */
export function ReviewDialog({ id, ...props }: Passing & { id: string }) {
  const { data: card } = useCard(id);
  if (!card) return null;
  // A done card's branch is gone, and only its Changes lead here.
  const inGit = card.branch !== null || card.status === "done";
  return inGit ? <ReviewWithDiff card={card} {...props} /> : <Review card={card} {...props} />;
}

function ReviewWithDiff({ card, ...props }: Passing & { card: CardDetail }) {
  return <Review card={card} diff={useCardDiff(card)} {...props} />;
}

function Review({ card, ...props }: Passing & { card: CardDetail }) {
  const run = workUnderReview(card);
  const [seen, see] = useState(run);
  const comments = useLineComments(run ?? card.id);
  const judging = useMay()("approveCard") && card.status === "review";
  const verdict =
    seen === run ? (
      <VerdictForm card={card} onGiven={props.onClose} />
    ) : (
      <div role="alert" className="flex flex-wrap items-center justify-between gap-2">
        <p className="text-amber">The work was redone while you read it. This is the new result.</p>
        <Button icon={RefreshCw} onClick={() => see(run)}>
          Review the new work
        </Button>
      </div>
    );

  return (
    <DiffDialog
      subjectId={card.id}
      title={card.title}
      badge={<StatusBadge status={card.status} compact />}
      comments={judging ? comments : undefined}
      footer={judging && verdict}
      {...props}
    >
      <Submission card={card} listed />
      <Verifications card={card} />
    </DiffDialog>
  );
}
