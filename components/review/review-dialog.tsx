import { type ComponentProps, useState } from "react";
import { Verifications } from "@/components/card/verifications";
import { useCardDiff, useWaitingCard } from "@/components/data/changes";
import { useMay } from "@/components/data/me";
import { DiffDialog } from "@/components/diff/diff-dialog";
import { useLineComments } from "@/components/diff/line-comments";
import { AcceptButton } from "@/components/flags/accept";
import { CardFlags } from "@/components/flags/card-flags";
import { awaitsAcceptance } from "@/components/status/flags";
import { StatusBadge } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import type { CardDetail } from "@/lib/contract/views";
import { LeftOut } from "./left-out";
import { Submission } from "./submission";
import { VerdictForm, workUnderReview } from "./verdict-form";

type Passing = Pick<ComponentProps<typeof DiffDialog>, "start" | "diff" | "onClose">;

/** A card's result and its diff, with the verdict below them while it awaits one. */
export function ReviewDialog({ id, ...props }: Passing & { id: string }) {
  const { data: card } = useWaitingCard(id);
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
  // Work that was under way when this opened has gone on since.
  const [seen, see] = useState(card.status === "review" ? run : undefined);
  const comments = useLineComments(run ?? card.id);
  const mayJudge = useMay()("approveCard");
  const judging = mayJudge && card.status === "review";

  return (
    <DiffDialog
      subjectId={card.id}
      title={card.title}
      badge={
        <>
          <StatusBadge status={card.status} compact />
          <TrustMark card={card} className="text-sm" />
        </>
      }
      comments={judging ? comments : undefined}
      footer={
        judging ? (
          <VerdictForm card={card} redone={seen !== run} onLook={() => see(run)} onGiven={props.onClose} />
        ) : (
          mayJudge &&
          awaitsAcceptance(card) && (
            <div className="flex items-center justify-between gap-3">
              <p className="text-faint text-sm">Accepting lets this work be merged as it is.</p>
              <AcceptButton cardId={card.id} onAccepted={props.onClose} />
            </div>
          )
        )
      }
      {...props}
    >
      <CardFlags card={card} />
      <Submission card={card} listed />
      <LeftOut card={card} />
      <Verifications card={card} />
    </DiffDialog>
  );
}
