import { ArrowRight, Hourglass, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { waking } from "@/components/actions/agent-actions";
import { Allowed } from "@/components/actions/allowed";
import { undoingDrop } from "@/components/actions/drop-actions";
import { ActionButton, usePerform } from "@/components/actions/perform";
import { inspection } from "@/components/actions/review-actions";
import { approval } from "@/components/actions/swarm-actions";
import { Unblock } from "@/components/actions/unblock";
import { useActivity } from "@/components/data/pushed";
import { describeWait } from "@/components/delegation/family";
import { openCard } from "@/components/navigation/params";
import { HeldRehearsal } from "@/components/rehearsal/held";
import { Submission } from "@/components/review/submission";
import { VerdictForm } from "@/components/review/verdict-form";
import { LOOKS, shownStatus } from "@/components/status/looks";
import { blockOfCard, NEED_LOOKS } from "@/components/status/needs";
import { progressLabelOf } from "@/components/status/progress-label";
import { WORKER_ICONS } from "@/components/status/workers";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { printable } from "@/components/ui/text";
import type { Tone } from "@/components/ui/tone";
import { fansOut } from "@/lib/board/fan-out";
import { placingOf, progressOf } from "@/lib/contract/fan-out";
import type { CardDetail } from "@/lib/contract/views";

/** Where the card stands, which is what a person opened it to learn. */
export function Outcome({ card }: { card: CardDetail }) {
  const look = LOOKS[shownStatus(card)];
  const { heading, body, icon = look.icon, tone = look.tone } = outcomeOf(card);
  return (
    <Callout role="region" aria-label={heading} tone={tone} icon={icon} heading={heading}>
      {body}
    </Callout>
  );
}

function outcomeOf(card: CardDetail): { heading: string; body: ReactNode; icon?: LucideIcon; tone?: Tone } {
  const stage = progressLabelOf(card);
  const placing = placingOf(card);
  if (placing && placing !== "out") return { heading: LOOKS[placing].label, body: <Submission card={card} /> };
  if (placing) return { heading: "Out of the contest", body: <ErrorText card={card} /> };
  switch (card.status) {
    case "draft":
      return { heading: "Draft", body: <p>It will not start until it is queued.</p> };
    case "queued":
      if (card.waitingOn?.kind === "rehearsal_failed") {
        const { label, ...look } = NEED_LOOKS.rehearsal;
        return { heading: label, body: <HeldRehearsal swarmId={card.swarmId} />, ...look };
      }
      if (card.waitingOn?.kind === "claim") {
        return { heading: "Waiting for a claim", body: <Waiting card={card} />, icon: WORKER_ICONS.external };
      }
      return { heading: stage?.label ?? "Waiting", body: <Waiting card={card} />, icon: stage?.icon ?? Hourglass };
    case "running":
      if (fansOut(card) && card.step !== "review" && card.children.length > 0)
        return { heading: "Now", body: <p>{progressOf(card.children)}.</p>, icon: Hourglass };
      if (card.stage === "waiting")
        return { heading: "Now", body: <p>{describeWait(card.children)}</p>, icon: Hourglass };
      return { heading: stage?.label ?? "Now", body: <Activity card={card} />, icon: stage?.icon };
    case "blocked": {
      const block = blockOfCard(card);
      const { label, icon } = NEED_LOOKS[block?.kind ?? "question"];
      return { heading: label, body: block && <Unblock block={block} />, icon };
    }
    case "review":
      return { heading: stage?.label ?? LOOKS.review.label, body: <Review card={card} /> };
    case "done":
      // Green would vouch for what a flag doubts.
      return {
        heading: "Handoff",
        body: <Submission card={card} />,
        tone: card.trust === "flagged" ? "neutral" : undefined,
      };
    case "failed":
      return { heading: "Error", body: <ErrorText card={card} /> };
    case "cancelled":
      return card.dropped
        ? { heading: "Dropped", body: <Dropped card={card} /> }
        : { heading: "Cancelled", body: card.error };
  }
}

function ErrorText({ card }: { card: CardDetail }) {
  return <p className="whitespace-pre-wrap">{printable(card.error ?? "")}</p>;
}

function Dropped({ card: { id, error } }: { card: CardDetail }) {
  return (
    <>
      <p>{error} Its work is off the swarm’s branch. Undoing brings back all that went together.</p>
      <ActionButton action={undoingDrop(id)} variant="primary" />
    </>
  );
}

function Review({ card }: { card: CardDetail }) {
  const perform = usePerform();
  return (
    <>
      <Submission card={card} />
      <Allowed to="approveCard">
        <VerdictForm card={card} onLook={() => perform(inspection(card.id))} />
      </Allowed>
    </>
  );
}

function Waiting({ card: { id, waitingOn } }: { card: CardDetail }) {
  if (!waitingOn) return null;
  const { text, cardId, phaseId, kind, until, profile } = waitingOn;
  return (
    <>
      <p>{text}</p>
      {until && <p className="text-faint text-sm">Until {new Date(until).toLocaleTimeString()}</p>}
      {cardId && cardId !== id && (
        <Button icon={ArrowRight} onClick={() => openCard(cardId)}>
          Open the card that holds it up
        </Button>
      )}
      {profile && <ActionButton action={waking(profile)} variant="primary" />}
      {phaseId && kind === "approval" && (
        <ActionButton action={approval({ id: phaseId, name: "the phase" })} variant="primary" />
      )}
    </>
  );
}

function Activity({ card }: { card: CardDetail }) {
  return <p className="truncate font-mono text-sm">{useActivity(card) || "No output yet"}</p>;
}
