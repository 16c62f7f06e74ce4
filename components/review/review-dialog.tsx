import { type ComponentProps, type ReactNode, useState } from "react";
import { Verifications } from "@/components/card/verifications";
import { useCardDiff, useWaitingCard } from "@/components/data/changes";
import { useSwarm } from "@/components/data/swarms";
import { DiffDialog } from "@/components/diff/diff-dialog";
import { useLineComments } from "@/components/diff/line-comments";
import { CompareButton } from "@/components/fan-out/compare-button";
import { ContestActions } from "@/components/fan-out/contest-actions";
import { CardFlags } from "@/components/flags/card-flags";
import { useParam } from "@/components/navigation/params";
import { shownStatus } from "@/components/status/looks";
import { StatusBadge } from "@/components/status/status";
import { TrustMark } from "@/components/status/trust";
import { isContestant } from "@/lib/board/fan-out";
import { awaitsChoice, fullTitleOf } from "@/lib/contract/fan-out";
import type { CardDetail } from "@/lib/contract/views";
import { Decision, useMaySendBack } from "./decision";
import { LeftOut } from "./left-out";
import { Submission } from "./submission";
import { workUnderReview } from "./verdict-form";

type Passing = Pick<ComponentProps<typeof DiffDialog>, "start" | "toolbar" | "onClose">;

/** A card's result and its diff, with what can be decided about it below them. */
export function ReviewDialog({ id, ...props }: Passing & { id: string }) {
  const { data: card } = useWaitingCard(id);
  const { data: swarm } = useSwarm(card?.swarmId ?? null);
  return card && swarm && <Review card={card} inGit={swarm.git !== null} onGiven={props.onClose} {...props} />;
}

interface ReviewProps extends Passing {
  card: CardDetail;
  inGit: boolean;
  /** It is worked from the keyboard. */
  keyed?: boolean;
  onGiven: () => void;
  /** Read before all else. */
  children?: ReactNode;
}

/** It may be given one card after another, and stays open meanwhile. */
export function Review({ card, inGit, keyed, onGiven, children, ...props }: ReviewProps) {
  // Until it has a winner, a contest has no diff of its own.
  const hasDiff = inGit && !awaitsChoice(card);
  const diff = useCardDiff(card, hasDiff);
  const run = workUnderReview(card);
  // Work that was under way when the card was first shown has gone on since.
  const now = { id: card.id, run: card.status === "review" || card.status === "done" ? run : undefined };
  const [seen, see] = useState(now);
  if (seen.id !== card.id) see(now);
  const comments = useLineComments(run ?? card.id);
  const isInComparison = useParam("compare") !== null;
  const maySendBack = useMaySendBack(card);

  return (
    <DiffDialog
      subjectId={card.id}
      title={fullTitleOf(card)}
      badge={
        <>
          <StatusBadge status={shownStatus(card)} compact />
          <TrustMark card={card} className="text-sm" />
        </>
      }
      focused={keyed}
      diff={hasDiff ? diff : undefined}
      comments={maySendBack ? comments : undefined}
      footer={
        <Decision
          key={card.id}
          card={card}
          keyed={keyed}
          redone={seen.run !== run}
          onLook={() => see(now)}
          onGiven={onGiven}
        />
      }
      {...props}
    >
      {children}
      <CardFlags card={card} />
      <Submission card={card} listed />
      {card.bestOf && !awaitsChoice(card) && <CompareButton id={card.id}>Compare the candidates…</CompareButton>}
      {isContestant(card) && (
        <div className="flex flex-wrap gap-2 empty:hidden">
          <ContestActions card={card} withoutRivals={isInComparison} />
        </div>
      )}
      <LeftOut card={card} />
      <Verifications card={card} />
    </DiffDialog>
  );
}
